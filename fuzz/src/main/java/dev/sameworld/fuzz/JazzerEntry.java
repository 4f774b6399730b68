package dev.sameworld.fuzz;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** What Jazzer calls. */
public final class JazzerEntry {
    private static @Nullable Harness harness;

    private JazzerEntry() {}

    /** The argument is the target's name. */
    public static void fuzzerInitialize(String[] arguments) {
        harness = new Harness(Targets.named(arguments[0]));
    }

    public static void fuzzerTestOneInput(byte[] input) {
        requireNonNull(harness).check(input);
    }
}
