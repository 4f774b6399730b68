package dev.sameworld.client.internal.content;

import java.io.IOException;

/** A failure of the network or the server, which may pass. */
final class Setback extends IOException {
    Setback(String message) {
        super(message);
    }
}
