package dev.sameworld.client.internal.content;

import java.io.IOException;

/** A failure that trying again would not mend. Its message names the cause and the cure. */
final class Hopeless extends IOException {
    Hopeless(String cause, String cure) {
        super(cause + "; " + cure);
    }
}
