package dev.sameworld.testkit;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.stream.Collectors;

/** The latest things that happened in a trial, to print if it fails. */
final class Diary {
    private static final int MOST_ENTRIES = Integer.getInteger("sameworld.history", 30);

    private record Entry(long nanos, String who, String what) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%9.3f s  %s %s", nanos / 1e9, who, what);
        }
    }

    private final Timeline time;
    private final Deque<Entry> entries = new ArrayDeque<>();

    Diary(Timeline time) {
        this.time = time;
    }

    void note(String who, String what) {
        entries.add(new Entry(time.now(), who, what));
        if (entries.size() > MOST_ENTRIES) {
            entries.remove();
        }
    }

    @Override
    public String toString() {
        return entries.stream().map(Entry::toString).collect(Collectors.joining("\n"));
    }
}
