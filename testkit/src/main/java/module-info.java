/** Rooms and clients in virtual time. */
module dev.sameworld.testkit {
    requires transitive dev.sameworld.client;

    exports dev.sameworld.testkit;
}
