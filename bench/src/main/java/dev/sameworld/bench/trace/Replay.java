package dev.sameworld.bench.trace;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Step;
import dev.sameworld.Tx;
import dev.sameworld.bench.trace.Trace.Frame;
import dev.sameworld.bench.trace.Trace.Row;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A game that plays a trace, one frame a tick, and then ends its room. */
final class Replay {
    static final double STEP_METRES = 0.01;

    record Position(
            @Step(STEP_METRES) double x, @Step(STEP_METRES) double y) {}

    private final Trace trace;

    /** For the check, which runs on the client's thread. Only x and y are sent, so a replica cannot say who is who. */
    private final Map<Row, Entity> entityOfRow = new ConcurrentHashMap<>();

    private Map<Long, Entity> present = Map.of();
    private long firstTick = Long.MAX_VALUE;

    Replay(Trace trace) {
        this.trace = trace;
    }

    Game game(int tickRate) {
        return Game.named("trace")
                .tickRate(tickRate)
                .component(Position.class, c -> c.location().smoothed())
                .system("replay", this::play)
                .build();
    }

    /** Plays the first frame in this tick, and returns the tick. */
    long start(Tx tx) {
        firstTick = tx.tick();
        return firstTick;
    }

    @Nullable
    Entity entityOf(Row row) {
        return entityOfRow.get(row);
    }

    private void play(Tx tx) {
        long index = tx.tick() - firstTick;
        if (index >= trace.frames().size()) {
            tx.endRoom("the trace is over");
        } else if (index >= 0) {
            show(tx, trace.frames().get((int) index));
        }
    }

    private void show(Tx tx, Frame frame) {
        Map<Long, Entity> gone = new HashMap<>(present);
        present = new HashMap<>();
        for (Row row : frame.rows()) {
            Entity staying = gone.remove(row.person());
            Entity entity = staying == null ? tx.spawn() : staying;
            tx.set(entity, new Position(row.x(), row.y()));
            present.put(row.person(), entity);
            entityOfRow.put(row, entity);
        }
        gone.values().forEach(tx::despawn);
    }
}
