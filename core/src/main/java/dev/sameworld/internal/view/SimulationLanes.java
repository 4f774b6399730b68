package dev.sameworld.internal.view;

/** How the simulation reaches a client that runs it. Both are empty for any other. */
public final class SimulationLanes {
    /** Ticks and changes. */
    public final SectionQueue ordered;

    /** Snapshots and repairs, which are compressed already. */
    public final SectionQueue bulk;

    SimulationLanes(Transfers transfers) {
        this.ordered = new SectionQueue(transfers);
        this.bulk = new SectionQueue(transfers);
    }

    boolean caughtUp() {
        return !ordered.held() && !ordered.waiting();
    }
}
