package dev.sameworld;

/** No result came in time, or the connection ended first. The command may or may not have taken effect. */
public final class UnknownOutcome extends RuntimeException {
    public UnknownOutcome(String message) {
        super(message, null, false, false);
    }
}
