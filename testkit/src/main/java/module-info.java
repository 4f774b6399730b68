/** Rooms and clients in virtual time. */
module dev.sameworld.testkit {
    requires transitive dev.sameworld.client;
    requires dev.sameworld.web;
    requires static com.tngtech.archunit;

    exports dev.sameworld.testkit;

    // The fault simulator adds components of its own to a game.
    opens dev.sameworld.testkit to
            dev.sameworld.core;
}
