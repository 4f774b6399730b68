package dev.sameworld.bench.measure;

/** A run that has no figure to give. The message is one line that names the cause and the cure. */
public final class FailedRun extends RuntimeException {
    public FailedRun(String message) {
        super(message);
    }

    public FailedRun(String message, Throwable cause) {
        super(message, cause);
    }
}
