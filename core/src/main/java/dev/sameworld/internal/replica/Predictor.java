package dev.sameworld.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.sameworld.GameBuilder;
import dev.sameworld.Player;
import dev.sameworld.internal.game.Rules;
import dev.sameworld.internal.game.TypeKey;
import dev.sameworld.internal.message.Command;
import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.prediction.Layer;
import dev.sameworld.internal.prediction.Layers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Ties one connection's commands and steps to the game's own handlers, and to the layers in which they run. */
final class Predictor {
    private final Layers layers;
    private final Leg leg;
    private final Rules rules;
    private final boolean spectator;
    private final Supplier<Player> player;

    Predictor(Leg leg, Layers layers, Rules rules, boolean spectator, Supplier<Player> player) {
        this.leg = leg;
        this.rules = rules;
        this.spectator = spectator;
        this.player = player;
        this.layers = layers;
    }

    /** Both sides must say so, as they may be different versions of the game. */
    boolean predicts(MessageTable.Row type, boolean input) {
        Class<?> local = classOf(type);
        return type.predicted()
                && rules.predicted.contains(local)
                && (input ? rules.inputs : rules.commands).containsKey(local)
                && (!spectator || rules.forSpectators.contains(TypeKey.of(local)));
    }

    private static Class<?> classOf(MessageTable.Row type) {
        return requireNonNull(type.value()).local().javaClass();
    }

    /** The handler gets the message as the server will, rounded by its trip over the wire. */
    Layer command(MessageTable.Row type, Object wire) {
        Rules.CommandRule handler = requireNonNull(rules.commands.get(classOf(type)));
        return layers.command(
                new Layer.Rule(
                        type.wire(), wire, tx -> handler.run(tx, player.get(), new Command(0, type, wire).decode())),
                leg.arrivalTick());
    }

    Layer step(Steps.Step step) {
        List<Layer.Rule> inputs = new ArrayList<>();
        step.values().forEach((type, wire) -> {
            GameBuilder.Handler<Object> handler = requireNonNull(rules.inputs.get(classOf(type)));
            inputs.add(new Layer.Rule(
                    type.wire(),
                    wire,
                    tx -> handler.handle(
                            tx, player.get(), requireNonNull(type.value()).decode(wire))));
        });
        return layers.step(inputs, leg.arrivalTick());
    }
}
