package dev.sameworld.internal.simulation;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Drift;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.Column;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A client's side of an audit. It finds what differed at the marked step, repairs its snapshot of that step, and replays on it what
 * has happened since. The outcome is exact however far the drift has spread meanwhile, and the game never stands still for it.
 */
final class Audit {
    final WorldState snapshot;
    final List<Drift> found = new ArrayList<>();

    private final Plan plan;
    private final Deque<BiConsumer<Stepper, ChangeLog>> since = new ArrayDeque<>();
    private Question question;
    private Question next;
    private @Nullable Stepper replay;

    Audit(Plan plan, WorldState world) {
        this.plan = plan;
        this.snapshot = world.snapshot();
        this.question = Question.first(plan);
        this.next = new Question(question.level.finer());
    }

    void remember(BiConsumer<Stepper, ChangeLog> move) {
        since.add(move);
    }

    void readDigests(BitReader in) {
        question.compare(in, snapshot, next);
    }

    void readRepair(BitReader in) {
        if (question.level != Level.VALUE || replay != null) {
            throw Note.REPAIR.unexpected();
        }
        for (Values.Value right : Values.read(in, plan)) {
            Object wrong = snapshot.write(right.id(), right.column().type, right.value());
            if (found.size() < Reports.MOST_IN_AN_AUDIT) {
                found.add(right.column().drift(snapshot.step(), right.id(), wrong, right.value(), Optional.empty()));
            }
        }
    }

    /** Returns the next question, or null if the snapshot is now the server's. */
    @Nullable
    BitWriter answered() {
        if (replay != null) {
            throw Note.ANSWERED.unexpected();
        } else if (question.level == Level.VALUE) {
            replay = new Stepper(plan, snapshot, false);
            return null;
        }
        question = next;
        next = new Question(question.level.finer());
        return question.write();
    }

    boolean replaying() {
        return replay != null;
    }

    int movesLeft() {
        return since.size();
    }

    void replayOne() {
        since.remove().accept(requireNonNull(replay), new ChangeLog(snapshot));
    }

    /** Called once the replay has caught up. */
    void copyTo(WorldState world, ChangeLog log) {
        for (Tracked column : plan.columns) {
            Column<Object> right = snapshot.column(column.type);
            Slices.forEachUnshared(
                    world.column(column.type), right, 0, 1, id -> log.write(id, column.type, right.get(id)));
        }
    }
}
