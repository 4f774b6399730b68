package dev.sameworld.internal.room;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.GameBuilder;
import dev.sameworld.Player;
import dev.sameworld.RoomHandle;
import dev.sameworld.Tx;
import dev.sameworld.internal.game.RoomStatus;
import dev.sameworld.internal.game.Rules;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.view.Publisher;
import dev.sameworld.internal.world.WorldState;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One world, its players and its clock. Only the methods of {@link RoomHandle} may be called from other threads. */
public final class Room implements RoomHandle {
    final Directory directory;
    final HostedGame game;
    final RoomAddress address;
    final WorldState world;
    final Mailbox mailbox = new Mailbox();
    final Publisher publisher;
    final RoomObjects objects;
    final RuleRunner rules;
    final Roster roster;
    final SlowWork slowWork;

    private final @Nullable Object options;
    private final boolean closesWhenEmpty;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private volatile Map<String, String> metadata = Map.of();
    private volatile int playerCount;
    private volatile @Nullable Disconnected ending;
    private boolean opened;
    private long occupiedTick;

    Room(Directory directory, HostedGame game, RoomAddress address, @Nullable Object options, boolean closesWhenEmpty) {
        Schema schema = game.definition.schema();
        byte[] salt = new byte[Long.BYTES];
        directory.shell.fillSecret(salt);
        this.directory = directory;
        this.game = game;
        this.address = address;
        this.options = options;
        this.closesWhenEmpty = closesWhenEmpty;
        this.world = new WorldState(game.definition.types().components(), new Ticks(schema.tickRate()));
        this.publisher = new Publisher(world, schema, ByteBuffer.wrap(salt).getLong());
        this.objects = new RoomObjects(this);
        this.rules = new RuleRunner(this);
        this.roster = new Roster(this);
        this.slowWork = new SlowWork(this);
    }

    public Ticks ticks() {
        return world.ticks();
    }

    public String gameName() {
        return address.game();
    }

    /** Runs one tick, and returns whether the room is still open. */
    public boolean tick() {
        try {
            world.setTick(world.tick() + 1);
            if (opened || open()) {
                play();
            }
            // An ending that comes after this point waits for the next tick, so that no tick has two updates.
            if (ending == null) {
                sendIfDue();
                if (!closeIfAbandoned()) {
                    return true;
                }
            }
        } catch (RuntimeException | Error e) {
            report("the tick", e);
            roster.disconnectAll(end(new Disconnected(Disconnected.Reason.FAILED, "the room failed")));
        }
        close(requireNonNull(ending));
        return false;
    }

    private boolean open() {
        byte[] seed = new byte[RoomRandom.SEED_BYTES];
        directory.shell.fillSecret(seed);
        RoomRandom.seed(world, seed);
        world.write(
                Entity.WORLD.id(),
                world.components().status,
                new RoomStatus(false, game.settings().capacity, Map.of()));
        Throwable failure = rules.run("onCreate", tx -> {
            objects.create();
            game.rules().singletons.values().forEach(tx::setSingleton);
            game.rules().onCreate.forEach(hook -> hook.run(tx, options));
        });
        if (failure == null) {
            failure = rules.run("onOpen", tx -> game.rules().onOpen.forEach(hook -> hook.accept(tx)));
        }
        if (failure != null) {
            end(RuleRunner.turnedAway(failure, "the game failed to open the room"));
        }
        opened = failure == null;
        return opened;
    }

    private void play() {
        // Those who have left are heard before those who come, so that their places are free.
        roster.listen();
        mailbox.takeAll().forEach(letter -> letter.deliver().run());
        roster.runInputs();
        fireTimers();
        for (Rules.GameSystem system : game.rules().systems) {
            if (world.tick() % system.everyTicks() == 0) {
                rules.run(system.label(), system.everyTicks(), system.rule()::accept);
            }
        }
        metadata = status().metadata();
        playerCount = roster.count(false);
    }

    private void sendIfDue() {
        if (world.tick() % game.definition.schema().sendEvery() == 0) {
            roster.send();
        }
    }

    private boolean closeIfAbandoned() {
        if (!roster.isEmpty()) {
            occupiedTick = world.tick();
        } else if (closesWhenEmpty
                && world.tick() - occupiedTick >= ticks().covering(game.settings().emptyTimeout)
                && mailbox.closeIfEmpty()) {
            end(new Disconnected(Disconnected.Reason.ROOM_ENDED, "the room was empty"));
            return true;
        }
        return false;
    }

    /** A timer is taken off first, on its own, so that one whose handler throws does not fire on every tick. */
    private void fireTimers() {
        for (WorldState.Due due; (due = world.firstTimer()) != null && due.tick() <= world.tick(); ) {
            Entity entity = new Entity(due.id());
            ValueType type = due.timer().value();
            Object timer = requireNonNull(world.read(due.id(), due.timer()));
            String label = "timer " + type.name();
            rules.run(label, tx -> tx.cancel(entity, type.javaClass()));
            GameBuilder.TimerHandler<Object> handler = game.rules().timers.get(type.javaClass());
            if (handler != null) {
                rules.run(label, tx -> handler.fire(tx, entity, type.lend(timer)));
            }
        }
    }

    private void close(Disconnected why) {
        try {
            mailbox.close().forEach(letter -> letter.bounce().accept(why));
            if (opened) {
                roster.dismissAll(why);
                rules.run("onClose", tx -> game.rules().onClose.forEach(hook -> hook.accept(tx)));
            }
        } catch (RuntimeException | Error e) {
            report("closing", e);
        } finally {
            roster.disconnectAll(why);
            objects.close();
            playerCount = 0;
            directory.closed(this);
            closed.complete(null);
        }
    }

    /** The room closes at the end of this tick, or of the next. Returns the reason, which is the first one given. */
    synchronized Disconnected end(Disconnected why) {
        Disconnected first = ending;
        ending = first == null ? why : first;
        return first == null ? why : first;
    }

    CompletableFuture<Void> stop(Disconnected why) {
        end(why);
        return closed();
    }

    /** Returns false if the room has closed. */
    boolean admit(Arrival arrival) {
        return mailbox.post(() -> roster.join(arrival), arrival.connection()::close);
    }

    RoomStatus status() {
        return (RoomStatus) requireNonNull(world.read(Entity.WORLD.id(), world.components().status));
    }

    void report(String what, Throwable error) {
        directory.report(address.toString(), what, error);
    }

    /** For the test kit, between ticks: runs a rule at once, and throws what it throws. */
    public <T extends @Nullable Object> @Nullable T runNow(Function<Tx, T> rule) {
        AtomicReference<T> result = new AtomicReference<>();
        Throwable failure = rules.runUnlogged(1, tx -> result.set(rule.apply(tx)));
        if (failure instanceof Error error) {
            throw error;
        } else if (failure != null) {
            throw failure instanceof RuntimeException unchecked ? unchecked : new CompletionException(failure);
        }
        return result.get();
    }

    /** For the test kit, between ticks. */
    public WorldState world() {
        return world;
    }

    /** For the test kit, between ticks: whether this player has yet to be sent something that happened by this tick. */
    public boolean owes(Player player, long tick) {
        Session session = roster.session(player);
        return session != null && session.view.owes(tick);
    }

    /** For the test kit, between ticks: whether any call or slow work has yet to come back. */
    public boolean busy() {
        return slowWork.pending() > 0 || roster.awaitsAnswers();
    }

    /** Why the room has closed, or is about to. */
    public Optional<Disconnected> ending() {
        return Optional.ofNullable(ending);
    }

    @Override
    public String name() {
        return address.room();
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> submit(Function<Tx, T> rule) {
        CompletableFuture<T> done = new CompletableFuture<>();
        Runnable run = () -> {
            AtomicReference<T> result = new AtomicReference<>();
            Throwable failure = rules.run("a submitted rule", tx -> result.set(rule.apply(tx)));
            if (failure == null) {
                done.complete(result.get());
            } else {
                done.completeExceptionally(failure);
            }
        };
        if (!mailbox.post(run, done::completeExceptionally)) {
            done.completeExceptionally(end(new Disconnected(Disconnected.Reason.ROOM_ENDED, "the room was empty")));
        }
        return done;
    }

    @Override
    public Map<String, String> metadata() {
        return metadata;
    }

    @Override
    public int playerCount() {
        return playerCount;
    }

    @Override
    public CompletableFuture<Void> closed() {
        return closed.thenRun(() -> {});
    }
}
