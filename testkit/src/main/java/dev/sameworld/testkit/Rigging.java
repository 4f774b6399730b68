package dev.sameworld.testkit;

import dev.sameworld.Audience;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import dev.sameworld.internal.game.Declarations;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.Rules;
import dev.sameworld.internal.game.SimulationDeclaration;
import dev.sameworld.internal.game.Take;
import java.util.List;
import java.util.function.BiConsumer;

/** Wraps a game's rules so that a trial can make them throw or rest, and adds those by which the checks watch. */
final class Rigging {
    private Rigging() {}

    static Game rig(Game game) {
        GameDefinition original = GameDefinition.of(game);
        GameBuilder rigged = original.with(Rigging::wrap).toBuilder()
                .singleton(new CommandCheck.SimulatorTrail(0), c -> c.audience(Audience.NOBODY))
                .onOpen(tx -> Trial.current().commands.opened(tx))
                .roomObject(OwnerCheck.class, world -> new OwnerCheck(Trial.current()), OwnerCheck::committed);
        if (!original.rules().targetFields.isEmpty()) {
            rigged.component(
                    CommandCheck.SimulatorMark.class,
                    c -> c.spawnable(Integer.MAX_VALUE).spawnableByHost(Integer.MAX_VALUE));
            rigged.onOwnerWrite((tx, writer, diff) -> Trial.current().commands.answered(tx, diff));
        }
        if (StepCheck.applies(original)) {
            rigged.simulated(
                    "the fault simulator's witness",
                    sim -> Trial.current().steps.witness(sim),
                    system -> StepCheck.types(original)
                            .forEach(type -> system.reads(type.value().javaClass())));
        }
        return rigged.build();
    }

    private static void wrap(Declarations declared) {
        Rules rules = declared.rules;
        rules.commands.replaceAll((type, handler) -> (tx, player, command) -> {
            Object result = handler.run(tx, player, command);
            handled(tx, player, command);
            return result;
        });
        rules.onTake.add((tx, player, entity) -> handled(tx, player, new Take(entity)));
        rules.onEdit.add((tx, player, diff) -> handled(tx, player, CommandCheck.AN_EDIT));
        rules.onOwnerWrite.add(
                0, (tx, writer, diff) -> tx.roomObject(OwnerCheck.class).written(writer, diff));
        rules.onOwnerWrite.add((tx, writer, diff) -> mayThrow());
        rules.inputs.replaceAll(
                (type, handler) -> (tx, player, input) -> unlessHealed(() -> handler.handle(tx, player, input)));
        rules.timers.replaceAll(
                (type, handler) -> (tx, entity, timer) -> unlessHealed(() -> handler.fire(tx, entity, timer)));
        rules.systems.replaceAll(system -> new Rules.GameSystem(
                system.label(),
                system.everyTicks(),
                tx -> unlessHealed(() -> system.rule().accept(tx))));
        rules.ownerSystems.replaceAll(system -> new Rules.OwnerSystem(
                system.label(),
                system.everyTicks(),
                system.component(),
                (tx, entity) -> unlessHealed(() -> system.rule().accept(tx, entity))));
        rules.onOpen.add(0, tx -> Trial.current().save.opened(tx));
        rules.onFirstJoin.add((tx, player, options) -> mayThrow());
        rules.onReturn.add((tx, player, options) -> mayThrow());
        rules.onArrive.add((tx, player, carried) -> mayThrow());
        for (List<BiConsumer<Tx, Player>> hooks : List.of(rules.onDrop, rules.onLeave, rules.onSpectate)) {
            hooks.add((tx, player) -> mayThrow());
        }
        if (declared.simulation != null) {
            declared.simulation = wrap(declared.simulation);
        }
    }

    private static SimulationDeclaration wrap(SimulationDeclaration original) {
        SimulationDeclaration wrapped = original.copy();
        wrapped.systems.clear();
        for (SimulationDeclaration.SystemDeclaration system : original.systems) {
            wrapped.add(
                    system.name,
                    sim -> {
                        system.rule.accept(sim);
                        Trial.current().saboteur.mayThrowAt(sim.step() + system.name.hashCode());
                    },
                    options -> options.reads(system.reads.toArray(Class<?>[]::new))
                            .writes(system.writes.toArray(Class<?>[]::new))
                            .every(system.everySteps));
        }
        return wrapped;
    }

    private static void handled(Tx tx, Player player, Object command) {
        if (!tx.predicting()) {
            Trial.current().commands.handled(tx, player, command);
        }
        mayThrow();
    }

    private static void unlessHealed(Runnable rule) {
        if (!Trial.current().healed()) {
            rule.run();
            mayThrow();
        }
    }

    private static void mayThrow() {
        Trial.current().saboteur.mayThrow();
    }
}
