package dev.sameworld.internal.recording;

import dev.sameworld.Disconnected;
import java.util.function.Supplier;

/** A file is not a recording that can be read. The message is one line that is fit to show. */
public final class BadRecording extends RuntimeException {
    BadRecording(String problem) {
        super(problem);
    }

    static BadRecording damaged(String what) {
        return new BadRecording("the recording is damaged: " + what + "; use another copy");
    }

    /** For work on what has passed its checksum, but may still not be what the format allows. */
    static <T> T decoding(String what, Supplier<T> work) {
        try {
            return work.get();
        } catch (Disconnected | IllegalArgumentException e) {
            throw damaged(what + " cannot be read: " + e.getMessage());
        }
    }
}
