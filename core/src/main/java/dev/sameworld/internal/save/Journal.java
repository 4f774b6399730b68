package dev.sameworld.internal.save;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Entity;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.StepState;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.simulation.Stepper;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A save whose simulated components are from an earlier step, its checkpoint. Groups hold what other rules did to them since, and
 * running the steps in between gives the rest.
 *
 * @param entries how many groups there are
 * @param step that of the rest of the save
 */
public record Journal(int entries, long step) {
    static final String PART = "$journal";

    /** More than a minute holds at any rate and speed. */
    private static final long MOST_STEPS = 1 << 23;

    public static String group(int entry) {
        return Row.STEPS + entry;
    }

    /** For an upgrade that only a save with no journal can go through. */
    static BadSave inTheWay(String why) {
        return new BadSave(
                "the save has steps to run again, as its room has not stopped cleanly, and " + why
                        + "; stop the room with the version before, opening it first if need be",
                null);
    }

    /** Blocks for about as long as the steps first took. */
    Bundle replay(GameDefinition game, SavedTypes types, Bundle stored, Function<String, @Nullable Bundle> groups) {
        Components components = game.types().components();
        WorldState world = new WorldState(components, new Ticks(game.schema().tickRate()));
        game.rules()
                .singletons
                .forEach((key, initial) -> world.write(
                        Entity.WORLD.id(),
                        components.of(key),
                        components.of(key).value().freeze(initial)));
        stored.items().forEach(item -> world.write(item.id(), item.column(), item.value()));
        for (int number = 0; number < entries; number++) {
            Bundle entry = groups.apply(group(number));
            if (entry == null || !(entry.find(components.steps) instanceof StepState at)) {
                throw BadSave.damaged(group(number) + " is missing");
            }
            runTo(at.step(), game, world);
            apply(entry, types, world);
        }
        runTo(step, game, world);
        List<Bundle.Item> items = new ArrayList<>();
        components.all().stream()
                .filter(types::saves)
                .forEach(column ->
                        world.column(column).forEach((id, value) -> items.add(new Bundle.Item(id, column, value))));
        return Bundle.inOrder(stored.clock(), items);
    }

    private static void runTo(long target, GameDefinition game, WorldState world) {
        if (world.read(Entity.WORLD.id(), world.components().steps) == null) {
            throw BadSave.damaged("its journal has no step to start from");
        }
        checkSpan(world.step(), target);
        Stepper.runTo(target, requireNonNull(game.simulation()), world);
    }

    static void checkSpan(long fromStep, long toStep) {
        if (fromStep < 0 || toStep < fromStep || toStep - fromStep > MOST_STEPS) {
            throw BadSave.damaged("its journal goes from step " + fromStep + " to step " + toStep);
        }
    }

    private static void apply(Bundle entry, SavedTypes types, WorldState world) {
        ComponentType removed = world.components().removed;
        for (Bundle.Item item : entry.items()) {
            if (item.column() == removed) {
                for (Object name : (Set<?>) item.value()) {
                    SavedTypes.Part heir = types.heirOf((String) name);
                    if (heir != null && heir.column() != null) {
                        world.write(item.id(), heir.column(), null);
                    }
                }
            } else {
                world.write(item.id(), item.column(), item.value());
            }
        }
    }
}
