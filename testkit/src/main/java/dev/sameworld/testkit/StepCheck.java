package dev.sameworld.testkit;

import dev.sameworld.Entity;
import dev.sameworld.Simulation;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.room.RoomProbe;
import dev.sameworld.internal.simulation.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Compares every simulated value after every step on each client, and in each replay of a save's journal, with the room's, through a
 * last system that reads them all. It does not rely on the engine's hashes, which would let a difference pass until its slice came round.
 */
final class StepCheck {
    private record Value(Entity entity, ComponentType type, Object value) {
        /** A record's own comparison tells doubles apart by their bits. */
        boolean sameAs(Value other) {
            return entity.equals(other.entity)
                    && type == other.type
                    && (value instanceof Record ? value.equals(other.value) : type.same(value, other.value));
        }

        @Override
        public String toString() {
            return Texts.brief(type, value) + " on " + entity;
        }
    }

    private final Trial trial;

    /** A step may be run more than once: in each room, and again after a crash. */
    private final Map<Long, List<List<Value>>> onServer = new HashMap<>();

    private List<ComponentType> types = List.of();

    StepCheck(Trial trial) {
        this.trial = trial;
    }

    /** A streamed simulation makes no such promise. */
    static boolean applies(GameDefinition game) {
        Plan plan = game.simulation();
        return plan != null && plan.hasSystems() && !plan.options.streamed;
    }

    static List<ComponentType> types(GameDefinition game) {
        return game.types().components().simulated().stream()
                .filter(type -> type.role() != ComponentDeclaration.Role.ENGINE)
                .toList();
    }

    void witness(Simulation sim) {
        types = types.isEmpty() ? types(trial.game) : types;
        List<Value> state = new ArrayList<>();
        for (ComponentType type : types) {
            sim.each(type.value().javaClass(), (entity, value) -> state.add(new Value(entity, type, value)));
        }
        List<List<Value>> runs = onServer.computeIfAbsent(sim.step(), step -> new ArrayList<>(1));
        Actor actor = trial.cast.running;
        String follower = actor != null ? actor.name : trial.stage.inStorageWork ? "the save's journal" : null;
        if (follower == null) {
            runs.add(state);
        } else if (runs.isEmpty()) {
            trial.fail(follower + " runs step " + sim.step() + ", which the room has not");
        } else if (runs.stream().noneMatch(run -> firstDifference(run, state) < 0)) {
            List<Value> run = runs.get(runs.size() - 1);
            int place = firstDifference(run, state);
            trial.fail("after step " + sim.step() + " " + follower + " simulates " + at(state, place)
                    + ", and the room " + at(run, place));
        }
    }

    private static int firstDifference(List<Value> left, List<Value> right) {
        int shared = Math.min(left.size(), right.size());
        for (int i = 0; i < shared; i++) {
            if (!left.get(i).sameAs(right.get(i))) {
                return i;
            }
        }
        return left.size() == right.size() ? -1 : shared;
    }

    private static String at(List<Value> state, int place) {
        return place < state.size() ? state.get(place).toString() : "nothing more";
    }

    void pause(RoomProbe room) {
        if (trial.game.simulation() != null && room.world().speed() > 0) {
            room.runNow(tx -> {
                tx.setSpeed(0);
                return null;
            });
        }
    }
}
