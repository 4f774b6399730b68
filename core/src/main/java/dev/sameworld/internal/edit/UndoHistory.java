package dev.sameworld.internal.edit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One client's edits, oldest first, each either done or undone. */
public final class UndoHistory {
    private static final int MAX_STEPS = 1000;
    private static final int MAX_ENTITIES = 500_000;

    /** An edit, through any number of undos and redos. */
    public static final class Step {
        private Edit edit;
        private boolean undone;

        public Step(Edit edit) {
            this.edit = edit;
        }

        public Edit edit(boolean undoing) {
            return undoing ? edit.inverse() : edit;
        }

        public void setUndone(boolean now) {
            undone = now;
        }

        /** The game's check made something else of these entries, and that is what there is to take back. */
        public void mend(Edit outcome, boolean undoing) {
            edit = edit.overlaidWith(undoing ? outcome.inverse() : outcome);
        }
    }

    private final List<Step> steps = new ArrayList<>();

    public void add(Step step) {
        steps.removeIf(each -> each.undone);
        steps.add(step);
        long entities = steps.stream().mapToLong(each -> each.edit.size()).sum();
        while (steps.size() > MAX_STEPS || (entities > MAX_ENTITIES && steps.size() > 1)) {
            entities -= steps.remove(0).edit.size();
        }
    }

    /** The latest step that is done, or the earliest that is undone. */
    public @Nullable Step next(boolean undoing) {
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(undoing ? steps.size() - 1 - i : i);
            if (step.undone != undoing) {
                return step;
            }
        }
        return null;
    }

    public void forget(Step step) {
        steps.remove(step);
    }

    public void clear() {
        steps.clear();
    }
}
