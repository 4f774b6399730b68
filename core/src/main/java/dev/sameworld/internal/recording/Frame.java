package dev.sameworld.internal.recording;

import java.util.List;

/** What happened in one recorded tick. The new values are in the parts, until the cursor moves again. */
public record Frame(long tick, long skipped, List<Cell> changed, List<Event> events, long lostEvents) {
    public record Cell(Part part, long id) {}
}
