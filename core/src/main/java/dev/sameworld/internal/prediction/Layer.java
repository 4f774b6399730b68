package dev.sameworld.internal.prediction;

import dev.sameworld.Tx;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.Past;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A command, a step, an owner's write or an edit that the server has yet to confirm, and what it did when it last ran. */
public final class Layer {
    enum Kind {
        COMMAND,
        STEP,
        WRITE,
        EDIT
    }

    /** One of the game's handlers, with its message as a wire value. */
    public record Rule(Schema.Message type, Object message, Consumer<Tx> run) {}

    final List<Rule> rules;
    final Kind kind;

    /** An owner's write or an edit is made again as it was, where a prediction runs its rules again. */
    @Nullable
    Consumer<ChangeLog> redo;

    /** One for each rule, as each commits alone. */
    final List<ChangeLog> logs = new ArrayList<>();

    /** The ids that the first run took, which every later run gives out again. */
    final List<Long> claim = new ArrayList<>();

    /** The tick in which the server is expected to run it. */
    long tick;

    /** What the player saw, kept from the first run that asks, so that a hit does not turn into a miss as time passes. */
    @Nullable
    Past seen;

    /** Of an edit: the entities that it names, and whether it writes each. */
    Map<Long, Boolean> entities = Map.of();

    boolean invalid;
    long sequence = Long.MAX_VALUE;
    boolean withdrawn;

    Layer(List<Rule> rules, Kind kind, long tick) {
        this.rules = rules;
        this.kind = kind;
        this.tick = tick;
    }

    public List<Long> claim() {
        return List.copyOf(claim);
    }

    /** Its command or proposal has left under this number. */
    public void sentAs(long number) {
        sequence = number;
    }

    /** Its command will never leave. */
    public void withdraw() {
        withdrawn = true;
    }

    /** Has it made again, though nothing under it has changed. */
    public void invalidate() {
        invalid = true;
    }

    void forEachChange(Consumer<ChangeLog.Change> visitor) {
        logs.forEach(log -> log.changes().forEach(visitor));
    }

    void rollBack() {
        while (!logs.isEmpty()) {
            logs.remove(logs.size() - 1).rollBack();
        }
    }
}
