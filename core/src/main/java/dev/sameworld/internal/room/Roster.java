package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import dev.sameworld.Viewpoint;
import dev.sameworld.internal.game.Member;
import dev.sameworld.internal.game.RoomStatus;
import dev.sameworld.internal.view.Notice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Who is in a room, and how they come and go. */
final class Roster {
    private final Room room;
    private final Map<Player, Seat> seats = new LinkedHashMap<>();
    private final Map<Seat.Key, Seat> byKey = new HashMap<>();

    /** Those who were kicked, and are owed one last update before they are told. */
    private final Map<Session, Disconnected> parting = new LinkedHashMap<>();

    private int spectators;

    Roster(Room room) {
        this.room = room;
    }

    boolean isEmpty() {
        return seats.isEmpty();
    }

    int count(boolean spectating) {
        return spectating ? spectators : seats.size() - spectators;
    }

    @Nullable
    Session session(Player player) {
        Seat seat = seats.get(player);
        return seat == null ? null : seat.session;
    }

    boolean awaitsAnswers() {
        return seats.values().stream().anyMatch(seat -> seat.session != null && seat.session.calls.anyPending());
    }

    void join(Arrival arrival) {
        if (arrival.connection().closed()) {
            return;
        }
        Seat.Key key = new Seat.Key(arrival.identity(), arrival.spectator());
        Seat earlier = byKey.get(key);
        if (earlier != null) {
            drop(earlier, new Disconnected(Disconnected.Reason.REPLACED, "this player has joined from somewhere else"));
        }
        Seat seat = byKey.get(key);
        Disconnected refusal = seat == null ? admit(arrival, key) : readmit(arrival, seat);
        if (refusal != null) {
            arrival.connection().close(refusal);
        }
    }

    private @Nullable Disconnected admit(Arrival arrival, Seat.Key key) {
        boolean spectator = key.spectator();
        RoomStatus status = room.status();
        if (status.locked()) {
            return new Disconnected(Disconnected.Reason.LOCKED, "the room is locked");
        }
        if (count(spectator)
                >= (spectator
                        ? status.capacity().spectators()
                        : status.capacity().players())) {
            return new Disconnected(
                    Disconnected.Reason.FULL, spectator ? "the room has no place for a spectator" : "the room is full");
        }
        return enter(spectator ? "onSpectate" : "onFirstJoin", tx -> {
            Seat seat = new Seat(room, new Player(tx.takeId()), key);
            tx.setMember(seat.player, new Member(spectator, true, Viewpoint.AVATAR, Set.of()));
            tx.afterCommit(() -> {
                seats.put(seat.player, seat);
                byKey.put(key, seat);
                spectators += spectator ? 1 : 0;
                seat.session = new Session(room, seat, arrival);
            });
            runHooks(spectator ? room.game.rules().onSpectate : room.game.rules().onFirstJoin, tx, seat);
        });
    }

    private @Nullable Disconnected readmit(Arrival arrival, Seat seat) {
        return enter("onReturn", tx -> {
            tx.setMember(seat.player, tx.member(seat.player).withConnected(true));
            tx.afterCommit(() -> seat.session = new Session(room, seat, arrival));
            runHooks(room.game.rules().onReturn, tx, seat);
        });
    }

    private @Nullable Disconnected enter(String label, Consumer<Transaction> rule) {
        Throwable failure = room.rules.run(label, rule);
        return failure == null ? null : RuleRunner.turnedAway(failure, "the game failed to admit the player");
    }

    private static void runHooks(List<BiConsumer<Tx, Player>> hooks, Tx tx, Seat seat) {
        hooks.forEach(hook -> hook.accept(tx, seat.player));
    }

    /** Handles what every client has sent. */
    void listen() {
        new ArrayList<>(seats.values()).forEach(this::listen);
    }

    /** Runs the inputs that players hold, but for those whose grace is over, who leave. */
    void runInputs() {
        for (Seat seat : new ArrayList<>(seats.values())) {
            if (seat.session == null && room.world.tick() >= seat.graceEndTick) {
                leave(seat);
            }
            seat.inputs.run();
        }
    }

    private void listen(Seat seat) {
        Session session = seat.session;
        Disconnected ended = session == null ? null : session.listen();
        if (ended != null && ended.reason() == Disconnected.Reason.LEFT) {
            disconnect(seat, ended);
            leave(seat);
        } else if (ended != null) {
            drop(seat, ended);
        }
    }

    private boolean disconnect(Seat seat, Disconnected why) {
        Session session = seat.session;
        seat.session = null;
        if (session != null) {
            session.close(why);
        }
        return session != null;
    }

    /** The room's own changes commit apart from the hooks, so that a hook that throws cannot undo them. */
    private void drop(Seat seat, Disconnected why) {
        if (!disconnect(seat, why)) {
            return;
        }
        if (seat.key.spectator()) {
            leave(seat);
            return;
        }
        seat.inputs.release();
        seat.graceEndTick = room.world.tick() + room.ticks().covering(room.game.settings().dropGrace);
        room.rules.run(
                "a drop", tx -> tx.setMember(seat.player, tx.member(seat.player).withConnected(false)));
        room.rules.run("onDrop", tx -> runHooks(room.game.rules().onDrop, tx, seat));
    }

    private void leave(Seat seat) {
        if (seats.remove(seat.player) == null) {
            return;
        }
        byKey.remove(seat.key);
        seat.inputs.forget();
        if (seat.key.spectator()) {
            spectators--;
        } else {
            room.rules.run(
                    "a leave",
                    tx -> tx.setMember(seat.player, tx.member(seat.player).withConnected(false)));
            room.rules.run("onLeave", tx -> runHooks(room.game.rules().onLeave, tx, seat));
        }
        room.rules.run("a leave", tx -> tx.expel(seat.player));
    }

    void kick(Player player, Disconnected why) {
        Seat seat = seats.get(player);
        if (seat != null) {
            part(seat, why);
            leave(seat);
        }
    }

    private void part(Seat seat, Disconnected why) {
        if (seat.session != null) {
            seat.session.view.fixViewpoint();
            parting.put(seat.session, why);
            seat.session = null;
        }
    }

    void post(Player player, Notice notice) {
        Session session = session(player);
        if (session != null) {
            hurry(notice);
            session.view.post(notice);
        }
    }

    void postToAll(Notice notice) {
        hurry(notice);
        for (Seat seat : seats.values()) {
            if (seat.session != null) {
                seat.session.view.post(notice);
            }
        }
    }

    private void hurry(Notice notice) {
        notice.follows().forEach(room.publisher::hurry);
    }

    /** Publishes what has changed, and sends each client its update. */
    void send() {
        room.publisher.publish();
        long now = room.directory.shell.nanoTime();
        for (Seat seat : seats.values()) {
            if (seat.session != null) {
                seat.session.send(now, false);
            }
        }
        parting.forEach((session, why) -> {
            session.send(now, true);
            session.close(why);
        });
        parting.clear();
    }

    /** Players see the world as it was when the room ended, and not what their own leaving does to it. */
    void dismissAll(Disconnected why) {
        List<Seat> present = new ArrayList<>(seats.values());
        present.forEach(seat -> part(seat, why));
        if (!parting.isEmpty()) {
            room.publisher.hurryAll();
            send();
        }
        present.forEach(this::leave);
    }

    /** For when the room can no longer be trusted to send anything. */
    void disconnectAll(Disconnected why) {
        seats.values().forEach(seat -> disconnect(seat, why));
        parting.forEach(Session::close);
        parting.clear();
    }
}
