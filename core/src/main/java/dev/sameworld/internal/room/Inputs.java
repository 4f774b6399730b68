package dev.sameworld.internal.room;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Entity;
import dev.sameworld.GameBuilder;
import dev.sameworld.internal.game.Binding;
import dev.sameworld.internal.game.Member;
import dev.sameworld.internal.message.Intent;
import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.message.Seen;
import dev.sameworld.internal.type.Controls;
import dev.sameworld.internal.view.Marks;
import dev.sameworld.internal.view.Notice;
import dev.sameworld.internal.wire.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The controls that one player holds. Each runs once a tick or, if it is predicted, once for each step. */
final class Inputs {
    private static final class Held {
        final MessageTable.Row type;
        final String label;
        Object latest;

        /** The latest value with every button pressed since the last run, if any value came. */
        @Nullable
        Object unused;

        /** Counted in runs, since steps that a stall held up were taken while the value was fresh. */
        long runsLeft;

        Seen.Lag lag = Seen.Lag.NONE;

        /** What a reserved host was last told, and which. */
        @Nullable
        Object relayed;

        @Nullable
        Session relayedTo;

        Held(MessageTable.Row type, Object latest) {
            this.type = type;
            this.label = "input " + type.name();
            this.latest = latest;
        }
    }

    final StepAllowance allowance;
    private final Room room;
    private final Seat seat;
    private final Map<Integer, Held> held = new TreeMap<>();

    Inputs(Room room, Seat seat) {
        this.room = room;
        this.seat = seat;
        this.allowance = room.roster.takeAllowance(seat.player);
    }

    void hold(MessageTable.Row type, Object value, Seen seen) {
        Held input = held.computeIfAbsent(type.index(), index -> new Held(type, value));
        input.latest = value;
        input.unused = input.unused == null ? value : Controls.latch(type.wire().type(), input.unused, value);
        input.runsLeft = room.ticks().covering(room.game.settings().inputTimeout);
        input.lag = seen.lagAt(room.world.tick());
    }

    /** The player has dropped, so their hands are off the controls. */
    void release() {
        for (Held input : held.values()) {
            input.unused = null;
            input.runsLeft = 0;
        }
    }

    void runTick() {
        boolean stepsToo = allowance.endTick();
        for (Held input : held.values()) {
            if (stepsToo || !input.type.predicted()) {
                run(input, take(input), tx -> {});
            }
        }
    }

    /** The claim is for all of the step's inputs: each takes up where the last that committed left off. */
    void runStep(Intent intent, Marks marks) {
        allowance.spend();
        List<Long> unclaimed = new ArrayList<>(intent.claim());
        for (Held input : held.values()) {
            if (input.type.predicted()) {
                Object value = take(input);
                if (!value.equals(Controls.neutral(input.type.wire().type(), value))) {
                    marks.hurry();
                }
                input.lag = intent.seen().lagAt(room.world.tick());
                run(input, value, tx -> {
                    tx.claim(unclaimed);
                    tx.afterCommit(() -> {
                        unclaimed.retainAll(tx.unusedClaim());
                        marks.carry(tx.log());
                    });
                });
            }
        }
    }

    private Object take(Held input) {
        if (input.runsLeft-- == 0) {
            input.latest = Controls.neutral(input.type.wire().type(), input.latest);
        }
        Object value = input.unused == null ? input.latest : input.unused;
        input.unused = null;
        return value;
    }

    private void run(Held input, Object value, Consumer<Transaction> prepare) {
        Binding binding = requireNonNull(input.type.value());
        GameBuilder.Handler<Object> handler =
                room.game.rules().inputs.get(binding.local().javaClass());
        Member.Presence presence = seat.presence();
        if (presence == Member.Presence.AWAY || presence == Member.Presence.TRAVELLING) {
            return;
        } else if (handler == null) {
            relay(input, value);
        } else {
            seat.lag = input.lag;
            room.rules.runRepeating(input.label, 1, tx -> {
                prepare.accept(tx);
                handler.handle(tx, seat.player, binding.decode(value));
            });
        }
    }

    private void relay(Held input, Object value) {
        Session host = room.game.settings().reservedHost == null ? null : room.hosts.session();
        if (host != null && (host != input.relayedTo || !value.equals(input.relayed))) {
            input.relayed = value;
            input.relayedTo = host;
            byte[] section = input.type
                    .write(Section.RELAY.start().uint(seat.player.id()), value)
                    .toBytes();
            host.view.post(new Notice(Section.RELAY, section, List.of(Entity.WORLD.id()), Entity.NONE));
        }
    }
}
