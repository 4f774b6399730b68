package dev.sameworld.testkit;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Disconnected;
import dev.sameworld.Refusal;
import dev.sameworld.client.Client;
import dev.sameworld.client.internal.Connector;
import dev.sameworld.client.internal.SessionClient;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.Settings;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.replica.ClientSession;
import dev.sameworld.internal.replica.Wish;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of a player's program in a trial: a real client that joins, plays and ends, and never waits. */
final class Actor {
    /** No fault of a link or a store excuses these between our own client and server. */
    private static final Set<Disconnected.Reason> NEVER = EnumSet.of(
            Disconnected.Reason.MALFORMED,
            Disconnected.Reason.TOO_LARGE,
            Disconnected.Reason.TOO_FAST,
            Disconnected.Reason.INCOMPATIBLE);

    final Cast.Part part;
    final String name;
    final GameDefinition game;
    final Wires wires;
    final ClientSession session;
    private final Trial trial;
    private final Dice dice;
    private @Nullable Client client;
    private long nextTurnNanos;
    private long pausedUntilNanos;
    private boolean ended;

    Actor(Trial trial, Cast.Part part, String name, Link link, Dice dice) {
        this.trial = trial;
        this.part = part;
        this.name = name;
        this.dice = dice;
        this.game = part.trusted() ? GameDefinition.of(trial.setup.variant().hostsGame()) : trial.game;
        this.wires = new Wires(trial.stage, TestRoom.FIRST_ROOM, link);
        this.session = new ClientSession(wires, wish());
        wires.tap = (room, down) -> new Tap(trial, this, room, down);
        session.callbacks.onRuleFailure.add(failed -> trial.ruleFailed(name + "'s " + failed.rule(), failed.error()));
        session.callbacks.onDrop.add(why -> disconnected("drops", why));
        session.callbacks.onRejoin.add(room -> trial.diary.note(name, "rejoins " + room));
        session.callbacks.onClose.add(why -> {
            disconnected("ends", why);
            end();
        });
    }

    private Wish wish() {
        String credential = part.trusted() ? Variant.credentialOf(part.name()) : TestRoom.credentialOf(part.name());
        return new Wish(
                game,
                () -> credential,
                given -> {},
                part.spectator(),
                null,
                trial.script.joinOptions.apply(dice.random),
                trial.setup.limits().idleTimeout().multipliedBy(2),
                Connector.DEFAULT_RECONNECT,
                !dice.oneIn(3),
                fraction -> {},
                null);
    }

    void start() {
        frame();
        trial.stage.time.every(Ticks.NANOS_PER_SECOND / dice.anyOf(List.of(12, 15, 20, 20, 30, 30, 60)), () -> {
            if (!ended && wires.nanoTime() >= pausedUntilNanos) {
                frame();
            }
            return !ended;
        });
    }

    private void frame() {
        trial.cast.running = this;
        try {
            if (client == null) {
                join();
            } else {
                play(client);
            }
        } catch (RuntimeException | AssertionError e) {
            trial.ruleFailed(name, e);
        } finally {
            trial.cast.running = null;
        }
    }

    private void join() {
        try {
            if (session.join()) {
                trial.diary.note(
                        name,
                        "joins " + session.room() + " as " + session.seat().player());
                client = trial.commands.watch(this, new SessionClient(session, wires));
                trial.script.onJoin.accept(client);
            }
        } catch (Disconnected toldToOnClose) {
            end();
        }
    }

    private void play(Client playing) {
        for (int left = 2; left > 0 && takesATurn(); left--) {
            try {
                trial.script.players.accept(playing, dice.random);
            } catch (Refusal ordinary) {
                // Such as a write while out of ids.
            }
        }
        playing.update();
    }

    private boolean takesATurn() {
        if (ended || trial.healed() || part.spectator() || wires.nanoTime() < nextTurnNanos) {
            return false;
        }
        nextTurnNanos = wires.nanoTime() + (dice.oneIn(4) ? 0 : dice.between(0, 200) * Dice.MILLI);
        return true;
    }

    private void disconnected(String how, Disconnected why) {
        trial.diary.note(name, how + ", " + why.reason().code() + ": " + why.getMessage());
        requireExcuse(why);
    }

    void requireExcuse(Disconnected why) {
        if (NEVER.contains(why.reason())
                || (why.reason() == Disconnected.Reason.FAILED
                        && !trial.setup.faults().contains(Fault.THROWING_HANDLERS))) {
            trial.fail(name + " is disconnected as " + why.reason().code() + ": " + why.getMessage());
        }
    }

    /** As when its process is killed: it says nothing more. */
    void end() {
        if (!ended) {
            ended = true;
            trial.cast.ended(this);
        }
    }

    void pause(long nanos) {
        pausedUntilNanos = wires.nanoTime() + nanos;
    }

    boolean ended() {
        return ended;
    }

    boolean mayHost() {
        Settings settings = trial.game.settings();
        return settings.hosted
                && game.hasOwnersRules()
                && (settings.reservedHost == null ? !part.spectator() : part.trusted());
    }

    /** Whether it has had a first view, and has not ended. */
    boolean playing() {
        return client != null && !ended;
    }

    Client client() {
        return requireNonNull(client);
    }
}
