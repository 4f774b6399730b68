package dev.sameworld.internal.recording;

import dev.sameworld.ComponentOptions;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.Tx;
import dev.sameworld.Viewpoint;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.Declarations;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.RoomStatus;
import dev.sameworld.internal.game.Settings;
import dev.sameworld.internal.game.TypeKey;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.grid.GridDeclaration;
import dev.sameworld.internal.grid.GridShape;
import dev.sameworld.internal.type.Schema;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How to show a recording to clients.
 *
 * @param speed 1 is as it was recorded
 * @param watchedAs the recorded player whom every client is taken for, or {@link Player#NONE} for a spectator's view
 * @param followed where spectators look from, or {@link Entity#NONE}
 */
public record Replay(
        RecordingFile file, long from, long to, double speed, boolean loop, Player watchedAs, Entity followed) {
    private static final int MOST_VIEWERS = 256;

    /** Slow motion is a slower clock, so that clients still have a change in every tick to smooth. */
    private int tickRate() {
        return (int) Math.max(1, Math.round(file.head().schema().tickRate() * Math.min(1, speed)));
    }

    /** How many recorded ticks pass in one of the room's. */
    public double stride() {
        return speed * file.head().schema().tickRate() / tickRate();
    }

    /** A game with the recorded one's name, types and views, and none of its rules, prediction or rights for owners. */
    public Game game() {
        return BadRecording.decoding("its schema", () -> {
            GameBuilder builder = Game.named(file.head().schema().game())
                    .onFirstJoin(this::aim)
                    .onSpectate(this::aim);
            return GameDefinition.of(builder.build()).with(declared -> {
                settings(declared.settings);
                components(declared);
                messages(declared);
                grids(declared);
            });
        });
    }

    private void aim(Tx tx, Player viewer) {
        tx.setViewpoint(viewer, Viewpoint.following(followed));
    }

    private void settings(Settings settings) {
        int sendEvery = file.head().schema().sendEvery();
        settings.replay = this;
        settings.tickRate = tickRate();
        settings.sendRate = tickRate() % sendEvery == 0 ? tickRate() / sendEvery : 0;
        settings.capacity = new RoomStatus.Capacity(MOST_VIEWERS, MOST_VIEWERS);
        // The room goes with its last viewer, so the next starts from the beginning.
        settings.dropGrace = Duration.ZERO;
        settings.emptyTimeout = Duration.ZERO;
    }

    private void components(Declarations declared) {
        Schema schema = file.head().schema();
        Set<String> names = new HashSet<>();
        schema.components().forEach(component -> names.add(component.name()));
        for (int i = 0; i < schema.components().size(); i++) {
            Schema.Component component = schema.components().get(i);
            Head.Showing showing = file.head().showings().get(i);
            if (ValueType.canName(component.name())) {
                declared.component(
                        ValueType.dynamic(component.name(), component.type()),
                        names.contains(component.name() + Components.DUE_SUFFIX)
                                ? ComponentDeclaration.Role.TIMER
                                : ComponentDeclaration.Role.PLAIN,
                        options -> show(component, showing, options));
            }
        }
    }

    private void show(Schema.Component component, Head.Showing showing, ComponentOptions options) {
        List<String> location = file.head().schema().location();
        if (location.indexOf(component.name()) == 0) {
            options.location(location.subList(1, location.size()).toArray(new String[0]));
        }
        if (Double.isInfinite(showing.sight())) {
            options.visibleEverywhere();
        } else if (!Double.isNaN(showing.sight())) {
            options.visibleWithin(showing.sight());
        }
        if (component.smoothed()) {
            options.smoothed();
        }
        options.audience(showing.audience()).sendRate((double) tickRate() / component.period());
    }

    private void messages(Declarations declared) {
        Schema schema = file.head().schema();
        for (Schema.Message command : schema.commands()) {
            // The engine's own commands go with rights that nobody has here.
            if (ValueType.canName(command.name())) {
                declared.commands.put(
                        typeOf(command),
                        Optional.ofNullable(command.result()).map(result -> ValueType.dynamic("result", result)));
            }
        }
        schema.inputs().forEach(input -> declared.inputs.add(typeOf(input)));
        schema.events().forEach(event -> declared.events.add(typeOf(event)));
        schema.refusals().forEach(refusal -> declared.refusals.add(typeOf(refusal)));
        declared.options = schema.options() == null ? null : ValueType.dynamic("options", schema.options());
        declared.joinOptions =
                schema.joinOptions() == null ? null : ValueType.dynamic("joinOptions", schema.joinOptions());
        declared.rules.forSpectators.addAll(declared.commands.keySet());
        // Every type that has no class stands as Object, so this handles them all.
        declared.rules.commands.put(Object.class, (tx, player, command) -> {
            throw new Refusal("this is a replay, which can be watched but not changed");
        });
    }

    private static TypeKey typeOf(Schema.Message message) {
        return ValueType.dynamic(message.name(), message.type());
    }

    private void grids(Declarations declared) {
        for (GridShape shape : file.head().schema().grids()) {
            Head.GridShowing showing = file.head().grids().get(shape.number());
            GridDeclaration grid = new GridDeclaration(shape.name(), shape.number());
            (shape.flat()
                            ? grid.tiles(shape.sizeX(), shape.sizeY())
                            : grid.chunkSize(shape.sizeX(), shape.sizeY(), shape.sizeZ()))
                    .cellBits(shape.bits())
                    .cellSize(showing.cellSize())
                    .zone(showing.zone());
            if (!Double.isNaN(showing.sight())) {
                grid.visibleWithin(showing.sight());
            }
            declared.grids.put(shape.name(), grid);
        }
    }
}
