package dev.sameworld.examples.survival;

import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.Tx;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.People.Dead;
import java.time.Duration;
import java.util.Map;

/** This game's own one-line checks, beside those of {@link Tx}. Each refuses with a reason that the page shows. */
public final class Checks {
    /** From a survivor to the edge of what they use. */
    public static final double REACH = 2.5;

    public static final Duration ACTION_TIME = Duration.ofMillis(500);

    private Checks() {}

    /** Returns the player's avatar. */
    public static Entity requireAlive(Tx tx, Player player) {
        Entity avatar = tx.avatar(player);
        tx.require(!tx.has(avatar, Dead.class), "you are dead");
        return avatar;
    }

    /** Returns the entry. The refusal leaves out the id, which is the client's text. */
    public static <T> T requireKnown(Map<String, T> data, String id, String what) {
        T entry = data.get(id);
        if (entry == null) {
            throw new Refusal("there is no such " + what);
        }
        return entry;
    }

    /** Distance and line of use, to a target where the player saw it: a hare has run on by the time that a command arrives. */
    public static void requireAtHand(Tx tx, Player player, Entity target) {
        Position seen = tx.seenBy(player).find(target, Position.class).orElse(tx.get(target, Position.class));
        requireAtHand(tx, tx.avatar(player), seen, Ground.radius(tx, target), target);
    }

    static void requireAtHand(Tx tx, Entity avatar, Position spot, double radius, Entity target) {
        tx.requireInReach(avatar, spot.place(), REACH + radius);
        tx.requireActiveTile(Ground.tileAt(spot));
        tx.require(!Ground.blocked(tx, tx.get(avatar, Position.class), spot, target), "something is in the way");
    }
}
