package dev.sameworld.internal.type;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the edits that turn one sequence into another. */
final class Hunks {
    record Hunk(int kept, int changed, int removed, int inserted) {}

    private final List<Hunk> hunks = new ArrayList<>();
    private int kept;
    private int changed;
    private int removed;
    private int inserted;

    private Hunks() {}

    static List<Hunk> ofSorted(List<?> old, List<?> now, Comparator<Object> keyOrder) {
        Hunks script = new Hunks();
        int from = 0;
        int to = 0;
        while (from < old.size() && to < now.size()) {
            int order = keyOrder.compare(old.get(from), now.get(to));
            if (order < 0) {
                script.removed++;
                from++;
            } else if (order > 0) {
                script.inserted++;
                to++;
            } else {
                script.pair(old.get(from++), now.get(to++));
            }
        }
        script.removed += old.size() - from;
        script.inserted += now.size() - to;
        return script.finish();
    }

    static List<Hunk> ofList(List<?> old, List<?> now, Comparator<Object> order) {
        int end = 0;
        int shorter = Math.min(old.size(), now.size());
        while (end < shorter && old.get(old.size() - 1 - end).equals(now.get(now.size() - 1 - end))) {
            end++;
        }
        List<?> oldHead = old.subList(0, old.size() - end);
        List<?> nowHead = now.subList(0, now.size() - end);
        Hunks script = new Hunks();
        int from = 0;
        int to = 0;
        for (CommonRuns.Run run : CommonRuns.of(oldHead, nowHead, order)) {
            script.replace(oldHead.subList(from, run.from()), nowHead.subList(to, run.to()));
            script.keep(run.length());
            from = run.from() + run.length();
            to = run.to() + run.length();
        }
        script.replace(oldHead.subList(from, oldHead.size()), nowHead.subList(to, nowHead.size()));
        return script.finish();
    }

    /** Items in the same places are likely to be versions of each other, so they travel as deltas. */
    private void replace(List<?> old, List<?> now) {
        int pairs = Math.min(old.size(), now.size());
        for (int i = 0; i < pairs; i++) {
            pair(old.get(i), now.get(i));
        }
        removed += old.size() - pairs;
        inserted += now.size() - pairs;
    }

    private void pair(Object old, Object now) {
        if (old.equals(now)) {
            keep(1);
            return;
        }
        if (removed + inserted > 0) {
            endHunk();
        }
        changed++;
    }

    private void keep(int count) {
        endHunk();
        kept += count;
    }

    private void endHunk() {
        if (changed + removed + inserted > 0) {
            hunks.add(new Hunk(kept, changed, removed, inserted));
            kept = 0;
            changed = 0;
            removed = 0;
            inserted = 0;
        }
    }

    private List<Hunk> finish() {
        endHunk();
        return hunks;
    }
}
