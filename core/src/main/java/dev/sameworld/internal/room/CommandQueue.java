package dev.sameworld.internal.room;

import dev.sameworld.Entity;
import dev.sameworld.internal.message.Command;
import dev.sameworld.internal.message.Intent;
import dev.sameworld.internal.view.View;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one connection's commands in order: while one is with its target's owner or waits for a chunk, the later ones wait.
 * So do all, while the client has yet to take too many bytes of results.
 */
final class CommandQueue {
    private record Queued(Command command, Intent intent, long bytes) {}

    private final Room room;
    private final Seat seat;
    private final View view;
    private final Commands commands;
    private final Deque<Queued> queue = new ArrayDeque<>();
    private @Nullable Errand errand;
    private long queuedBytes;
    private long errandBytes;

    /** Until when the first in the queue may wait for its chunks. */
    private long deadlineTick = Long.MAX_VALUE;

    CommandQueue(Room room, Seat seat, View view, Commands commands) {
        this.room = room;
        this.seat = seat;
        this.view = view;
        this.commands = commands;
    }

    void add(Command command, Intent intent, long bytes) {
        queue.add(new Queued(command, intent, bytes));
        queuedBytes += bytes;
        if (queue.size() == 1) {
            advance();
        }
    }

    /** Called each tick. */
    void advance() {
        while (!blocked() && !queue.isEmpty() && !commands.keepsTooMuch()) {
            Queued next = queue.element();
            Command command = next.command();
            seat.lag = next.intent().seen().lagAt(room.world.tick());
            Entity target = room.game.definition.targets().of(command.type().name(), command.value());
            deadlineTick =
                    Math.min(deadlineTick, room.world.tick() + room.ticks().covering(Grids.PATIENCE));
            if (target == null && !commands.runHere(command, next.intent().claim(), room.world.tick() < deadlineTick)) {
                return;
            }
            // A handler that kicks the sender has emptied the queue.
            queuedBytes -= queue.poll() == null ? 0 : next.bytes();
            deadlineTick = Long.MAX_VALUE;
            if (command.type().layered()) {
                view.marks.command(command.sequence());
            }
            if (target != null && commands.mayForward(command, target)) {
                errand = new Errand(room, seat.player, commands, command, target);
                errandBytes = next.bytes();
            }
        }
    }

    private boolean blocked() {
        if (errand != null) {
            errand.route();
        }
        if (errand != null && errand.done()) {
            errand = null;
        }
        return errand != null;
    }

    long heldBytes() {
        return queuedBytes + (errand == null ? 0 : errandBytes);
    }

    boolean busy() {
        return !queue.isEmpty() || (errand != null && !errand.done());
    }

    /** The client will send again what has no result by now, or be told that it had no effect. */
    void stop() {
        queue.clear();
        queuedBytes = 0;
        if (errand != null) {
            errand.withdraw();
            errand = null;
        }
    }
}
