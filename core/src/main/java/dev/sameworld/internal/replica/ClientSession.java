package dev.sameworld.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.Tx;
import dev.sameworld.UnknownOutcome;
import dev.sameworld.World;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.GameTypes;
import dev.sameworld.internal.game.MessageTypes;
import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.message.Redirect;
import dev.sameworld.internal.message.Welcome;
import dev.sameworld.internal.room.RoomAddress;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A client from its first join to its end, through drops and moves to other rooms. It shows one connection's replica until
 * the next one's is whole. Messages are named as in the schema, and it is used on one thread at a time.
 */
public final class ClientSession {
    /** Long enough to stand for never, and short enough to add to any clock. */
    static final Duration LONGEST_TIMEOUT = Duration.ofDays(36_500);

    public final ByteCounts bytes = new ByteCounts();
    public final Callbacks callbacks = new Callbacks();
    public final Edits edits = new Edits(this);
    final SentCommands commands = new SentCommands();
    private final Dialer dialer;
    private final Wish wish;
    private final Backoff backoff;
    private final Nodes nodes = new Nodes();
    private final World confirmed = new ClientWorld(this, ClientWorld.Kind.CONFIRMED);
    private final World predicted = new ClientWorld(this, ClientWorld.Kind.PREDICTED);
    private final World smoothed = new ClientWorld(this, ClientWorld.Kind.DRAWN);
    private @Nullable GameTypes types;

    /** The connection whose replica is shown, and whether it is still up. */
    private @Nullable Leg shown;

    private boolean live;
    private String shownTicket = "";
    private String shownRoom = "";
    private @Nullable Attempt attempt;
    private @Nullable RoomAddress destination;
    private @Nullable Welcome welcome;
    private String ticket = "";
    private String granted = "";
    private @Nullable Disconnected ended;
    private boolean updating;
    private long updatesApplied;

    public ClientSession(Dialer dialer, Wish wish) {
        this.dialer = dialer;
        this.wish = wish;
        this.backoff = new Backoff(dialer, wish.reconnectFor());
        this.types = wish.game() == null ? null : wish.game().types();
    }

    /** Goes on with the first join, and returns whether its view is whole. Throws {@link Disconnected} if it has failed. */
    public boolean join() {
        guard(this::approach);
        if (ended != null) {
            throw ended;
        }
        return live;
    }

    /** Applies what has arrived, runs callbacks and sends what is due. Then it throws what a callback threw, if any did. */
    public void update() {
        if (updating) {
            throw new IllegalStateException("update and await cannot be called from a client's own callback");
        }
        updating = true;
        try {
            guard(() -> {
                if (!live && ended == null) {
                    leg().startFrame();
                    approach();
                }
                if (live) {
                    play(leg());
                }
            });
            commands.expire(dialer.nanoTime());
            commands.reportFailures();
        } finally {
            updating = false;
        }
        callbacks.failures.throwFirst();
    }

    private void guard(Runnable step) {
        try {
            step.run();
        } catch (Disconnected why) {
            lost(why);
        } catch (Moved moved) {
            follow(moved);
        }
    }

    private void approach() {
        if (attempt == null && backoff.due()) {
            String credential = wish.credential().get();
            attempt = new Attempt(
                    this,
                    wish,
                    credential.isEmpty() ? granted : credential,
                    destination == null ? wish.find() : null,
                    dialer.dial(destination, nodes.current()));
        }
        Leg ready = attempt == null ? null : attempt.poll();
        if (ready == null) {
            return;
        }
        Leg before = shown;
        boolean sameLogin = ticket.equals(shownTicket);
        attempt = null;
        shown = ready;
        shownTicket = ticket;
        shownRoom = destination == null ? dialer.firstRoom(ready.terms.schema().game()) : destination.room();
        live = true;
        backoff.reset();
        nodes.arrived();
        if (before != null) {
            updatesApplied++;
            edits.rejoin(ready, sameLogin);
            // Comparing two huge worlds takes seconds.
            if (!callbacks.onChange.isEmpty() || !callbacks.onUpdate.isEmpty()) {
                callbacks.tell(
                        ChangeLog.between(before.replica.world, ready.replica.world, sameLogin),
                        ChangeLog.between(before.world(), ready.world(), sameLogin));
            }
            callbacks.onRejoin.tell(shownRoom);
        }
    }

    private void play(Leg leg) {
        Consumer<ChangeLog> tell = confirmedChanges -> {
            edits.followMap();
            callbacks.tell(confirmedChanges, leg.follow(confirmedChanges));
        };
        leg.startSimulating();
        boolean played = finishUpdate(leg, tell);
        if (leg.ahead != null) {
            // Before the frame moves on, so that what a player did is predicted on what they saw, as the room will
            // judge it.
            leg.ahead.predict();
        }
        // Only what is waiting now, so that a fast server cannot keep the frame from ending.
        for (int left = leg.line.waitingCount(); left > 0 && live && played && leg.hasTime(); left--) {
            leg.applyNext();
            updatesApplied++;
            tell.accept(leg.replica.finishUpdate());
            played = finishUpdate(leg, tell);
        }
        if (live && leg.simulating != null) {
            leg.simulating.replay(tell);
        }
        leg.startFrame();
        if (live && leg.ahead != null) {
            leg.ahead.advance(leg.frameNanos());
        }
        if (live) {
            leg.line.requireAlive(leg.terms.idleTimeout());
            leg.speak();
        }
    }

    /** An update's events and results follow its steps. Returns false if some of those are not due yet. */
    private boolean finishUpdate(Leg leg, Consumer<ChangeLog> tell) {
        if (!leg.simulate(tell) && live) {
            return false;
        }
        List<Delivery> held = List.copyOf(leg.held);
        leg.held.clear();
        handOver(held);
        return true;
    }

    private void handOver(List<Delivery> deliveries) {
        for (Delivery delivery : deliveries) {
            if (live || delivery.result()) {
                delivery.handOver().run();
            }
        }
    }

    /** A tool keeps the types of the first schema that it sees, and matches later ones as an old game would. */
    GameTypes typesFor(Schema schema) {
        types = types == null ? GameTypes.of(schema) : types;
        return types;
    }

    String ticket() {
        return ticket;
    }

    /** From now on it comes back to this room, and searches no more. */
    void found(RoomAddress room) {
        destination = room;
    }

    void welcome(Welcome given, String presented) {
        if (given.ticket().equals(ticket)) {
            commands.resume(given.lastSequence());
        } else if (!ticket.isEmpty()) {
            commands.abandon("the room no longer knows this login", false);
        }
        welcome = given;
        ticket = given.ticket();
        keep(given.credential(), presented);
    }

    private void keep(String credential, String presented) {
        granted = credential;
        if (!credential.equals(presented)) {
            wish.keepCredential().accept(credential);
        }
    }

    /** Nothing but the address changes: the ticket and the commands go along. */
    void follow(Redirect redirect, String presented) {
        keep(redirect.credential(), presented);
        nodes.redirected(redirect.address());
        hangUp(new Disconnected(Disconnected.Reason.CONNECTION_LOST, "the room is on another node"));
    }

    private void hangUp(Disconnected why) {
        Attempt failed = attempt;
        attempt = null;
        if (live || failed != null) {
            Line line = failed == null ? leg().line : failed.line;
            List<Delivery> waiting = failed == null ? leg().held : failed.held();
            List<Delivery> held = List.copyOf(waiting);
            waiting.clear();
            live = false;
            line.close(why);
            line.nodes().ifPresent(named -> nodes.learn(named.addresses(), dialer.jitter()));
            handOver(held);
        }
    }

    private void lost(Disconnected why) {
        boolean wasLive = live;
        if (shown == null || !backoff.failed(why)) {
            end(why);
            return;
        }
        hangUp(why);
        if (nodes.failed()) {
            backoff.shorten();
        }
        if (wasLive && ended == null) {
            callbacks.onDrop.tell(why);
        }
    }

    private void follow(Moved moved) {
        hangUp(new Disconnected(Disconnected.Reason.CONNECTION_LOST, "the player has gone to another room"));
        commands.abandon("the player has gone to another room", moved.complete);
        destination = moved.room;
        ticket = "";
        handOver(moved.results);
        if (!backoff.moved(wish.timeout())) {
            end(new Disconnected(Disconnected.Reason.FAILED, "rooms keep sending the player to each other"));
        }
    }

    /** The future fails with a {@link Refusal} or an {@link UnknownOutcome}. */
    public CompletableFuture<@Nullable Object> send(MessageTypes.MessageType type, Object command, Duration timeout) {
        try {
            requireRoom();
            Duration wait = timeout.compareTo(LONGEST_TIMEOUT) < 0 ? timeout : LONGEST_TIMEOUT;

            return commands.add(leg(), type.value(), command, dialer.nanoTime() + wait.toNanos());
        } catch (Refusal refusal) {
            CompletableFuture<@Nullable Object> refused = new CompletableFuture<>();
            refused.completeExceptionally(refusal);
            return refused;
        }
    }

    void requireRoom() {
        requireOpen();
        if (!ticket.equals(shownTicket)) {
            // It was made from the old room's view, whose entities mean nothing in the new one.
            throw new Refusal(Refusal.Kind.BUSY, "the player is on the way to another room", null);
        }
    }

    void throwWhatCallbacksThrew() {
        if (!updating) {
            callbacks.failures.throwFirst();
        }
    }

    private void requireOpen() {
        if (ended != null) {
            throw new Refusal("the client is not connected: " + ended.getMessage());
        }
    }

    public void input(MessageTypes.MessageType local, Object input) {
        Object frozen = local.value().freeze(input);
        MessageTable.Row type = leg().vocabulary.inputs().named(local.value().name());
        if (type != null && live) {
            leg().uplink.give(type, frozen, dialer.nanoTime());
        }
    }

    public void write(Consumer<Tx> rule) {
        Ahead ahead = leg().ahead;
        if (ahead == null) {
            throw new IllegalStateException(
                    "the game lets clients write nothing; see ComponentOptions.writtenByOwner and spawnable");
        }
        requireOpen();
        ahead.desk.write(rule);
        throwWhatCallbacksThrew();
    }

    public boolean owns(Entity entity) {
        Ahead ahead = leg().ahead;
        return ended == null
                && (ahead == null
                        ? confirmed.owner(entity).player().equals(seat().player())
                        : ahead.desk.owns(entity.id()));
    }

    public void leave() {
        if (live) {
            leg().speakNow();
        }
        end(new Disconnected(Disconnected.Reason.LEFT, "the player left"));
        throwWhatCallbacksThrew();
    }

    private void end(Disconnected why) {
        if (ended == null) {
            ended = why;
            hangUp(why);
            commands.abandon(why.getMessage(), false);
            // A game may leave from inside a callback, where no other change can be reported.
            if (shown != null && shown.ahead != null && why.reason() != Disconnected.Reason.LEFT) {
                callbacks.tellShown(shown.ahead.layers.dropAll());
            }
            commands.reportFailures();
            callbacks.onClose.tell(why);
        }
    }

    Leg leg() {
        return requireNonNull(shown);
    }

    public boolean live() {
        return live;
    }

    public String room() {
        return shownRoom;
    }

    public long updatesApplied() {
        return updatesApplied;
    }

    public Welcome seat() {
        return requireNonNull(welcome);
    }

    public Optional<Disconnected> ended() {
        return Optional.ofNullable(ended);
    }

    public Duration roundTrip() {
        return leg().downlink.clock.roundTrip();
    }

    /** Null for a tool. */
    public @Nullable GameDefinition game() {
        return wish.game();
    }

    public GameTypes types() {
        return requireNonNull(types);
    }

    /** Another one after each rejoin. */
    public WorldState state() {
        return leg().replica.world;
    }

    public World confirmed() {
        return confirmed;
    }

    public World predicted() {
        return predicted;
    }

    public World smoothed() {
        return smoothed;
    }
}
