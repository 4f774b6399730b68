package dev.sameworld;

import java.util.Optional;

/** Says who a joining client is. It runs off the rooms' threads, several at once, and may block. */
@FunctionalInterface
public interface Authenticator {
    /**
     * Returns the player's identity, which must be the same every time and nobody else's, or nothing to treat the client
     * as a guest. A new guest's credential is empty. Anything thrown but a refusal tells the client to try again later.
     *
     * @throws Refusal to turn the client away, with a reason that it is told
     */
    Optional<String> identify(String game, String credential) throws Exception;
}
