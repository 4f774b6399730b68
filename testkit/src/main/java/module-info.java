/** Rooms and clients in virtual time. */
module dev.sameworld.testkit {
    requires transitive dev.sameworld.client;
    requires dev.sameworld.web;

    exports dev.sameworld.testkit;
}
