package dev.sameworld.rails.play;

import java.util.List;

/** What the toolbar offers. Its key is its place in this list. */
enum Tool {
    SELECT("Select", "Drag a joint to move it, or drag the land to look around. Click a station to rename it."),
    LAY("Lay track", "Drag to lay track. Start or end on a track to make a switch."),
    TRACK_TAPE("Track tape", "Drag along a track to rebuild that stretch, and the tracks that follow it."),
    PARALLEL_TAPE(
            "Parallel tape",
            "Drag along a track. The new one goes on the pointer's side, and follows it from then on."),
    STATION_TAPE("Station tape", "Drag along 150 m or more of single or double track."),
    BUILDING_TAPE(
            "Building tape", "Drag along a track, then out to the side. Buildings near a station bring passengers."),
    SIGNAL("Signal", "Click beside a track to add or remove a signal, for trains that have it on their right."),
    REMOVE("Remove", "Click a track or a building."),
    STOPS("Stops", "Choose a line on the right, then click stations to add or drop them.");

    static final List<Tool> ALL = List.of(values());

    final String label;
    final String hint;

    Tool(String label, String hint) {
        this.label = label;
        this.hint = hint;
    }

    /** Whether it acts where the pointer is, and so has a preview before any button is down. */
    boolean clicks() {
        return this == SIGNAL || this == REMOVE || this == STOPS;
    }
}
