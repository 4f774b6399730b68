package dev.sameworld.internal.recording;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Player;
import dev.sameworld.internal.form.DynamicForms;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.form.Mapper;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.grid.Cells;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.world.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a replay ahead of its room, off the room's thread, as writes that are ready to be made. */
public final class Reel {
    public record Write(
            long id, ComponentType column, @Nullable Object value) {}

    /** A first one takes the world to the replay's first tick, from nothing or from its last. */
    public record Step(long tick, boolean first, List<Write> writes, List<Event> events) {}

    /** The recorded type is only the file's word, so each value is checked against that of its column. */
    private record Target(ComponentType column, Form form, Mapper mapper) {
        Object valueOf(Object wire) {
            return form.freeze(mapper.fromWire(wire));
        }
    }

    public static final int WRITES_AT_ONCE = 50_000;
    public static final int STEPS_AT_ONCE = 256;

    private final Replay replay;
    private final Components components;
    private final Map<String, Target> targets = new HashMap<>();
    private @Nullable Cursor cursor;
    private boolean passEnded = true;

    public Reel(Replay replay, GameDefinition game) {
        this.replay = replay;
        this.components = game.types().components();
        for (RecordedColumns.Part part : new RecordedColumns(game).parts) {
            Type recorded = replay.file().head().parts().get(part.name());
            // A client that took itself for an owner or the host would run rules, and draw what they did.
            if (recorded != null && part.column() != components.owner && part.column() != components.attendance) {
                Form form = part.column().role() == ComponentDeclaration.Role.ENGINE
                        ? part.form()
                        : DynamicForms.of(recorded);
                Mapper mapper = BadRecording.decoding(part.name(), () -> form.mapper(recorded));
                targets.put(
                        part.name(),
                        new Target(
                                part.column(),
                                part.column().replicated()
                                        ? part.column().value().form()
                                        : part.form(),
                                mapper));
            }
        }
    }

    /** The next few steps of one pass. There are none once a replay that does not loop has ended. */
    public List<Step> read() {
        List<Step> steps = new ArrayList<>();
        if (passEnded && (cursor == null || replay.loop())) {
            steps.add(rewind());
        }
        for (int writes = 0; !passEnded && writes < WRITES_AT_ONCE && steps.size() < STEPS_AT_ONCE; ) {
            Step step = advance(requireNonNull(cursor));
            writes += step.writes().size() + step.events().size();
            steps.add(step);
        }
        return steps;
    }

    private Step advance(Cursor at) {
        if (at.nextTick() > replay.to()) {
            passEnded = true;
            return new Step(replay.to(), false, List.of(), List.of());
        }
        Frame frame = at.advance();
        List<Write> writes = new ArrayList<>();
        frame.changed().forEach(cell -> add(cell.part(), cell.id(), writes));
        List<Event> events = new ArrayList<>(frame.events());
        events.removeIf(event -> !event.to().equals(Player.NONE) && !event.to().equals(replay.watchedAs()));
        return new Step(frame.tick(), false, writes, events);
    }

    private Step rewind() {
        Cursor start = replay.file().seek(replay.from());
        List<Write> writes = new ArrayList<>();
        for (int number = 0; number < start.parts().size(); number++) {
            Part part = start.parts().get(number);
            Part shown = cursor == null ? null : cursor.parts().get(number);
            // The room's clock cannot go back, so timers are set again even where the recording has them the same.
            boolean due = part.name().endsWith(Components.DUE_SUFFIX);
            part.stored().forEachDifference(shown == null ? new Column<>() : shown.stored(), id -> {
                if (shown == null || due || !part.sameAs(shown, id)) {
                    add(part, id, writes);
                }
            });
        }
        cursor = start;
        passEnded = false;
        return new Step(replay.from(), true, writes, List.of());
    }

    /** Chunks are never let go, as there is no generator to make them again. */
    private void add(Part part, long id, List<Write> writes) {
        Target target = targets.get(part.name());
        if (part.holdsChunks()) {
            if (part.stored().get(id) instanceof Cells chunk) {
                chunk.packed();
                writes.add(new Write(id, components.chunks, chunk));
            }
        } else if (target != null
                && (target.column() != components.member
                        || id == replay.watchedAs().id())) {
            Object wire = part.wire(id);
            writes.add(new Write(
                    id,
                    target.column(),
                    wire == null
                            ? null
                            : BadRecording.decoding(part.name() + " of " + id, () -> target.valueOf(wire))));
        }
    }
}
