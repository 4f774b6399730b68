package dev.sameworld.testkit;

import dev.sameworld.Player;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.room.Directory;
import dev.sameworld.internal.room.Peer;
import dev.sameworld.internal.room.RoomProbe;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Once everyone has gone, searches the server for anything of theirs. A game's own values may go on naming them. */
final class MemoryCheck {
    private static final Set<String> OF_A_PLAYER =
            Set.of("Connection", "Session", "Seat", "View", "Member", "Ledger", "EditorIds", "Itinerary");

    /** Worlds are searched by the players' ids instead. */
    private static final Set<String> NOT_SEARCHED = Set.of("WorldState", "HostedGame");

    private final Trial trial;

    MemoryCheck(Trial trial) {
        this.trial = trial;
    }

    /** Where something is left, or null if nothing is. */
    @Nullable
    String leftOver() {
        Set<Player> gone = trial.commands.players();
        for (RoomProbe room : trial.rooms()) {
            for (Player player : gone) {
                for (ComponentType column : room.world().components().all()) {
                    Object left = room.world().read(player.id(), column);
                    if (left != null) {
                        return "everyone has gone, but the world still holds " + Texts.brief(left) + " for " + player;
                    }
                }
            }
        }
        Directory server = trial.stage.server().directory;
        Census census = new Census(server, NOT_SEARCHED);
        List<Object> left = census.matching(object -> object instanceof Peer
                || (object instanceof Player player && gone.contains(player))
                || (object instanceof Long id && gone.stream().anyMatch(player -> player.id() == id))
                || OF_A_PLAYER.contains(Census.nameOf(object)));
        return left.isEmpty() ? null : "everyone has gone, but the server still holds " + census.pathTo(left.get(0));
    }
}
