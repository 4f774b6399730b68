package dev.sameworld.internal.prediction;

import dev.sameworld.Entity;
import dev.sameworld.Outcome;
import dev.sameworld.Player;
import dev.sameworld.Request;
import dev.sameworld.Tx;
import dev.sameworld.Viewpoint;
import dev.sameworld.internal.world.WorldState;
import dev.sameworld.internal.world.WorldWriter;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;

/** A {@link Tx} away from the room. It changes the world and nothing else, and cannot read what only the room knows. */
abstract class ClientTx extends WorldWriter implements Tx {
    /** A mistake in the game's code, where any other error may come of a view that is partial or old. */
    static final class Misuse extends IllegalStateException {
        Misuse(String method) {
            super("a client cannot predict tx." + method + "; call it under if (!tx.predicting())");
        }
    }

    ClientTx(WorldState world) {
        super(world);
    }

    @Override
    public Random random() {
        throw new Misuse("random");
    }

    @Override
    public List<Player> players() {
        throw new Misuse("players");
    }

    @Override
    public List<Player> spectators() {
        throw new Misuse("spectators");
    }

    @Override
    public boolean connected(Player player) {
        throw new Misuse("connected");
    }

    @Override
    public String identity(Player player) {
        throw new Misuse("identity");
    }

    @Override
    public Viewpoint viewpoint(Player player) {
        throw new Misuse("viewpoint");
    }

    @Override
    public Set<String> groups(Player player) {
        throw new Misuse("groups");
    }

    @Override
    public String roomName() {
        throw new Misuse("roomName");
    }

    @Override
    public <T> T roomObject(Class<T> type) {
        throw new Misuse("roomObject");
    }

    @Override
    public void setViewpoint(Player player, Viewpoint viewpoint) {}

    @Override
    public void setGroups(Player player, Set<String> groups) {}

    @Override
    public void emit(Object event) {}

    @Override
    public void emitTo(Player player, Object event) {}

    @Override
    public void emitAt(Entity entity, Object event) {}

    @Override
    public <R> void call(Player player, Request<R> request, Duration timeout, BiConsumer<Tx, Outcome<R>> then) {}

    @Override
    public <T> void async(Callable<T> work, BiConsumer<Tx, Outcome<T>> then) {}

    @Override
    public void afterCommit(Runnable effect) {}

    @Override
    public void onRollback(Runnable undo) {}

    @Override
    public void kick(Player player, String reason) {}

    @Override
    public void travel(Player player, String room, Entity... carried) {}

    @Override
    public void setLocked(boolean locked) {}

    @Override
    public void setCapacity(int players, int spectators) {}

    @Override
    public void setMetadata(String key, String value) {}

    @Override
    public void endRoom(String reason) {}
}
