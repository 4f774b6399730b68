package dev.sameworld.cli.connect;

/** A line of input that cannot be obeyed. The lines after it still are. */
final class BadLine extends RuntimeException {
    BadLine(String problem) {
        super(problem, null, false, false);
    }
}
