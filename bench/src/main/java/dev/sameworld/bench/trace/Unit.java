package dev.sameworld.bench.trace;

import java.util.Locale;

/** The unit of a trace's coordinates. */
enum Unit {
    CM(100),
    M(1);

    final int perMetre;

    Unit(int perMetre) {
        this.perMetre = perMetre;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
