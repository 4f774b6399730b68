package dev.sameworld.internal.prediction;

import dev.sameworld.Player;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The replica with every unconfirmed layer on top. It is a second world, which follows the replica's changes, so that a
 * handler's queries need no overlay and the replica stays as the server has it. Each method that changes it returns the net change.
 */
public final class Layers {
    private static final long CORRECTION_NANOS = 200_000_000;

    public final WorldState world;
    private final WorldState replica;
    private final Drawing drawing;
    private final Guesser guesser;
    private final Glides glides = new Glides();
    private final List<Layer> pending = new ArrayList<>();
    private long stepsApplied;
    private long commandApplied;
    private long frameNanos;

    /** The replica must be empty still. */
    public Layers(
            WorldState replica,
            Drawing drawing,
            Supplier<Player> player,
            Consumer<RuntimeException> onMisuse,
            Consumer<Supplier<Prediction>> onPrediction) {
        this.replica = replica;
        this.drawing = drawing;
        this.world = new WorldState(replica.components(), replica.ticks());
        this.guesser = new Guesser(world, drawing, player, onMisuse, onPrediction);
    }

    public void drawAt(long nowNanos) {
        frameNanos = nowNanos;
        glides.drawAt(nowNanos);
    }

    public Object shown(long id, ComponentType type, Object stored) {
        return glides.shown(id, type, type.replicated() ? drawing.shown(id, type, stored) : stored);
    }

    public void grant(long id) {
        guesser.grant(id);
    }

    /** Takes effect with the rest of its update, in {@link #follow}. */
    public void applied(long steps, long command) {
        stepsApplied += steps;
        commandApplied += command;
    }

    public Layer command(Layer.Rule rule, long expectedTick) {
        return new Layer(List.of(rule), false, Math.max(expectedTick, lastStepTick(expectedTick)));
    }

    public Layer step(List<Layer.Rule> rules, long expectedTick) {
        return new Layer(rules, true, lastStepTick(expectedTick - 1) + 1);
    }

    private long lastStepTick(long ifNone) {
        for (int i = pending.size() - 1; i >= 0; i--) {
            if (pending.get(i).step) {
                return pending.get(i).tick;
            }
        }
        return ifNone;
    }

    /** Runs a new layer. What it moves takes one tick to get there, from the given time. */
    public ChangeLog add(Layer layer, long startNanos) {
        pending.add(layer);
        guesser.run(layer, true);
        Map<Cell, Optional<Object>> before = new LinkedHashMap<>();
        layer.forEachChange(change -> before.putIfAbsent(Cell.of(change), Optional.ofNullable(change.before())));
        before.forEach((cell, value) -> {
            Object drawn = value.map(each -> drawnUntilNow(cell, each)).orElse(null);
            if (drawn != null) {
                glides.add(cell, drawn, value.orElseThrow(), frameNanos, CORRECTION_NANOS);
            }
            glide(cell, value.orElse(null), startNanos, world.ticks().toNanos(1));
        });
        return net(before);
    }

    /** Null unless the value was being interpolated, which a layer's write ends. */
    private @Nullable Object drawnUntilNow(Cell cell, Object latest) {
        return cell.type().smoothed() ? drawing.shown(cell.id(), cell.type(), latest) : null;
    }

    public boolean anyWithdrawn() {
        return pending.stream().anyMatch(layer -> layer.withdrawn);
    }

    /** Takes the layers off, makes an update's changes, and runs again those that it has not confirmed. */
    public ChangeLog follow(ChangeLog update) {
        Map<Cell, Optional<Object>> before = new LinkedHashMap<>();
        pending.forEach(layer -> layer.forEachChange(change ->
                before.putIfAbsent(Cell.of(change), Optional.ofNullable(world.read(change.id(), change.type())))));
        Map<Cell, Optional<Object>> drawn = new HashMap<>(before);
        for (int i = pending.size() - 1; i >= 0; i--) {
            pending.get(i).rollBack();
        }
        for (ChangeLog.Change change : update.changes()) {
            before.putIfAbsent(
                    Cell.of(change), Optional.ofNullable(world.write(change.id(), change.type(), change.after())));
        }
        world.setTick(replica.tick());
        dropSettled();
        for (Layer layer : pending) {
            guesser.run(layer, false);
            layer.forEachChange(change -> {
                Cell cell = Cell.of(change);
                Optional<Object> under = Optional.ofNullable(change.before());
                before.putIfAbsent(cell, under);
                drawn.putIfAbsent(cell, under.map(value -> drawnUntilNow(cell, value)));
            });
        }
        drawn.forEach((cell, value) -> glide(cell, value.orElse(null), frameNanos, CORRECTION_NANOS));
        return net(before);
    }

    /** For a client that has ended, and so will hear no mark and draw no glide. */
    public ChangeLog dropAll() {
        for (Layer layer : pending) {
            layer.withdraw();
            layer.claim.clear();
        }
        ChangeLog net = follow(new ChangeLog(replica));
        glides.clear();
        return net;
    }

    private void dropSettled() {
        boolean renumber = stepsApplied > 0;
        long tick = replica.tick();
        for (Iterator<Layer> layers = pending.iterator(); layers.hasNext(); ) {
            Layer layer = layers.next();
            if (layer.withdrawn) {
                layer.claim.forEach(guesser::grant);
                layers.remove();
            } else if (layer.step ? stepsApplied-- > 0 : layer.sequence <= commandApplied) {
                layers.remove();
            } else if (renumber) {
                layer.tick = layer.step ? ++tick : tick;
            }
        }
        stepsApplied = 0;
    }

    private void glide(Cell cell, @Nullable Object from, long startNanos, long nanos) {
        if (cell.type().smoothed()) {
            Object to = world.read(cell.id(), cell.type());
            // Interpolation runs behind the replica, so going back to it would undo movement that has been shown.
            drawing.forget(cell.id(), cell.type());
            if (from != null && to != null) {
                glides.add(cell, from, to, startNanos, nanos);
            }
        }
    }

    private ChangeLog net(Map<Cell, Optional<Object>> before) {
        ChangeLog net = new ChangeLog(world);
        before.forEach((cell, value) ->
                net.note(cell.id(), cell.type(), value.orElse(null), world.read(cell.id(), cell.type())));
        for (ChangeLog.Change change : net.changes()) {
            if (change.type() == world.components().jumps) {
                glides.snap(change.id());
            } else if (change.after() == null) {
                glides.forget(Cell.of(change));
            }
        }
        return net;
    }

    public boolean gliding() {
        return glides.any();
    }
}
