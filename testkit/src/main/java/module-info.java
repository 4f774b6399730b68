/** Rooms and clients in virtual time. */
module dev.sameworld.testkit {
    requires transitive dev.sameworld.client;
    requires dev.sameworld.web;
    requires static com.tngtech.archunit;

    exports dev.sameworld.testkit;
}
