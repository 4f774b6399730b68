package dev.sameworld.internal.room;

import dev.sameworld.Player;
import dev.sameworld.internal.game.Rules;
import dev.sameworld.internal.view.Eye;
import org.jspecify.annotations.Nullable;

/** A player's place in a room, which outlasts a dropped connection. */
final class Seat {
    /** The same credential may both play and watch, as two seats. */
    record Key(String identity, boolean spectator) {}

    final Player player;
    final Key key;
    final Inputs inputs;
    final Eye eye;

    @Nullable
    Session session;

    /** After a drop: the tick at which the player is taken to have left. */
    long graceEndTick;

    Seat(Room room, Player player, Key key) {
        this.player = player;
        this.key = key;
        this.inputs = new Inputs(room, player);
        this.eye = new Eye(room.world, player);
    }

    boolean maySend(Rules rules, Class<?> type) {
        return !key.spectator() || rules.forSpectators.contains(type);
    }
}
