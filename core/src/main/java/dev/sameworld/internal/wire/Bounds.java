package dev.sameworld.internal.wire;

import java.time.Duration;

/** Ends a refusal with the setting behind it, as docs/limits.md spells it. */
public final class Bounds {
    private Bounds() {}

    public static String cite(String setting, long value) {
        return " (" + setting + " is " + value + ")";
    }

    public static String cite(String setting, Duration value) {
        return " (" + setting + " is " + value.toMillis() + " ms)";
    }
}
