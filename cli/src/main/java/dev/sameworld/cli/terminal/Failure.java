package dev.sameworld.cli.terminal;

/** Ends the command with one line on standard error, and status 1. */
public final class Failure extends RuntimeException {
    public Failure(String cause, String cure) {
        this(cause + "; " + cure);
    }

    public Failure(String causeAndCure) {
        super(causeAndCure);
    }
}
