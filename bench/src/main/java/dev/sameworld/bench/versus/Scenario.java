package dev.sameworld.bench.versus;

import dev.sameworld.bench.workload.Workload;
import java.util.Locale;

/** A workload, and who watches it. */
enum Scenario {
    CROWD(100),
    JERKY(100),
    OPEN_WORLD(500),
    /** Each client also sends input. */
    CAPACITY(2000),
    /** With entities round the square that never change. */
    STILL(500),
    TENFOLD(5000);

    static final double SIGHT_METRES = 60;

    final int clients;

    Scenario(int clients) {
        this.clients = clients;
    }

    Workload workload() {
        return switch (this) {
            case CROWD -> Workload.crowd();
            case JERKY -> Workload.jerky();
            case OPEN_WORLD, CAPACITY, STILL -> Workload.openWorld();
            case TENFOLD -> Workload.tenfold();
        };
    }

    boolean seesAll() {
        return this == CROWD || this == JERKY;
    }

    /** As on the command line. */
    String title() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
