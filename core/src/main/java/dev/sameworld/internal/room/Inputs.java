package dev.sameworld.internal.room;

import static java.util.Objects.requireNonNull;

import dev.sameworld.GameBuilder;
import dev.sameworld.internal.game.Binding;
import dev.sameworld.internal.game.Member;
import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.type.Controls;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The controls that one player holds. Each runs once a tick, however often the client sends it. */
final class Inputs {
    private static final class Held {
        final MessageTable.Row type;
        final String label;
        Object latest;

        /** The latest value with every button pressed since the last tick, if any value came. */
        @Nullable
        Object unused;

        long expiryTick;

        Held(MessageTable.Row type, Object latest) {
            this.type = type;
            this.label = "input " + type.name();
            this.latest = latest;
        }
    }

    private final Room room;
    private final Seat seat;
    private final Map<Integer, Held> held = new TreeMap<>();

    Inputs(Room room, Seat seat) {
        this.room = room;
        this.seat = seat;
    }

    void hold(MessageTable.Row type, Object value) {
        Held input = held.computeIfAbsent(type.index(), index -> new Held(type, value));
        input.latest = value;
        input.unused = input.unused == null ? value : Controls.latch(type.wire().type(), input.unused, value);
        input.expiryTick = room.world.tick() + room.ticks().covering(room.game.settings().inputTimeout);
    }

    /** The player has dropped, so their hands are off the controls. */
    void release() {
        for (Held input : held.values()) {
            input.unused = null;
            input.expiryTick = 0;
        }
    }

    void run() {
        for (Held input : held.values()) {
            if (room.world.tick() >= input.expiryTick) {
                input.latest = Controls.neutral(input.type.wire().type(), input.latest);
                input.expiryTick = Long.MAX_VALUE;
            }
            Object value = input.unused == null ? input.latest : input.unused;
            input.unused = null;
            Binding binding = requireNonNull(input.type.value());
            GameBuilder.Handler<Object> handler =
                    room.game.rules().inputs.get(binding.local().javaClass());
            Member.Presence presence = seat.presence();
            if (handler != null && presence != Member.Presence.AWAY && presence != Member.Presence.TRAVELLING) {
                room.rules.run(input.label, tx -> handler.handle(tx, seat.player, binding.decode(value)));
            }
        }
    }
}
