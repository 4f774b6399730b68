package dev.sameworld.internal.owner;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Audience;
import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.World;
import dev.sameworld.internal.game.Attendance;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Ownership;
import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.prediction.ClientTx;
import dev.sameworld.internal.proposal.Proposal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A transaction on an owner's client. It notes which owned entities it reads, as its outcome depends on them too. */
final class OwnerTx extends ClientTx {
    final List<Proposal.Emitted> events = new ArrayList<>();
    final List<Runnable> effects = new ArrayList<>();
    private final Deque<Runnable> undos = new ArrayDeque<>();
    final List<Long> taken = new ArrayList<>();
    final Set<Long> read = new LinkedHashSet<>();

    /** Whether what it spawns is the host's, and not the player's. */
    final boolean asHost;

    private final Desk desk;
    private final int ticks;

    OwnerTx(Desk desk, boolean asHost, int ticks) {
        super(desk.world);
        this.desk = desk;
        this.asHost = asHost;
        this.ticks = ticks;
    }

    void undo() {
        log().rollBack();
        effects.clear();
        while (!undos.isEmpty()) {
            undos.pop().run();
        }
    }

    @Override
    protected @Nullable Object stored(long id, ComponentType type) {
        if (desk.owns(id)) {
            read.add(id);
        }
        return super.stored(id, type);
    }

    @Override
    public long takeId() {
        Long id = desk.layers.ids.take();
        if (id == null) {
            throw new Refusal(Refusal.Kind.BUSY, "the client has no id to spawn with until the room sends more", null);
        }
        taken.add(id);
        return id;
    }

    @Override
    protected void spawned(Entity entity) {
        write(entity, state().components().owner, Ownership.spawnedBy(desk.player(), asHost));
    }

    @Override
    public double seconds() {
        return (double) ticks / state().ticks().perSecond();
    }

    @Override
    public boolean predicting() {
        return false;
    }

    @Override
    public Random random() {
        return desk.random;
    }

    @Override
    public List<Player> players() {
        return attendance("players").players();
    }

    @Override
    public boolean connected(Player player) {
        Attendance attendance = attendance("connected");
        return attendance.players().contains(player) && !attendance.dropped().contains(player);
    }

    private Attendance attendance(String method) {
        if (state().read(Entity.WORLD.id(), state().components().attendance) instanceof Attendance attendance) {
            return attendance;
        }
        throw new Misuse("only the host's client can use tx." + method);
    }

    @Override
    public World seenBy(Player player) {
        throw unavailable("seenBy");
    }

    /** The room has checked that a command's target is in its sender's sight. It tells no client who is in a group. */
    @Override
    public boolean sees(Player player, Entity entity, Class<?> type) {
        Audience audience = typeOf(type).audience();
        return has(entity, type)
                && (audience.everyone()
                        || (audience.holder() && holder(entity).equals(player))
                        || audience.players().contains(player));
    }

    @Override
    public void emit(Object event) {
        emit(event, Player.NONE, Entity.NONE);
    }

    @Override
    public void emitTo(Player player, Object event) {
        if (!player.equals(Player.NONE)) {
            emit(event, player, Entity.NONE);
        }
    }

    @Override
    public void emitAt(Entity entity, Object event) {
        emit(event, Player.NONE, placeOfEvent(entity));
    }

    private void emit(Object event, Player to, Entity at) {
        state();
        MessageTable table = desk.vocabulary.events();
        MessageTable.Row type = table.named(table.nameOf(event.getClass()));
        if (type != null) {
            events.add(new Proposal.Emitted(type, requireNonNull(type.value()).encode(event), to, at));
        }
    }

    @Override
    public void afterCommit(Runnable effect) {
        state();
        effects.add(requireNonNull(effect, "effect"));
    }

    @Override
    public void onRollback(Runnable undo) {
        state();
        undos.push(requireNonNull(undo, "undo"));
    }

    @Override
    protected Misuse unavailable(String method) {
        return new Misuse("an owner's client cannot use tx." + method + "; send the server a command for that");
    }

    @Override
    protected void effect(String method) {
        throw unavailable(method);
    }
}
