package dev.sameworld.internal.game;

import dev.sameworld.Owner;
import dev.sameworld.Player;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.form.Forms;
import dev.sameworld.internal.form.RecordForm;
import dev.sameworld.internal.wire.Protocol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The value of {@code $owner}. An entity without one is the server's.
 *
 * @param player whose client writes the entity. For the host's entities that is whoever is the host now, or nobody
 * @param epoch rises whenever writes that are on their way must be dropped
 * @param maker the player who spawned it, against whose limit it counts
 */
public record Ownership(Player player, boolean host, long epoch, Player maker) {
    public static final Ownership SERVER = new Ownership(Player.NONE, false, 0, Player.NONE);

    /** On a client, for what it has handed on itself: the room has yet to say the new epoch. */
    public static final long UNKNOWN_EPOCH = -1;

    static final Form FORM = new RecordForm(
            Ownership.class,
            List.of(
                    new RecordForm.Field("player", Forms.PLAYER, value -> ((Ownership) value).player),
                    new RecordForm.Field("host", Forms.BOOLEAN, value -> ((Ownership) value).host),
                    new RecordForm.Field(
                            "epoch",
                            Forms.ranged(Forms.LONG, 0, (double) Protocol.MAX_SAFE_INTEGER),
                            value -> ((Ownership) value).epoch),
                    new RecordForm.Field("maker", Forms.PLAYER, value -> ((Ownership) value).maker)),
            values -> new Ownership((Player) values[0], (Boolean) values[1], (Long) values[2], (Player) values[3]),
            false);

    public static Ownership of(@Nullable Object stored) {
        return stored == null ? SERVER : (Ownership) stored;
    }

    public static Ownership spawnedBy(Player player, boolean asHost) {
        return new Ownership(player, asHost, 0, asHost ? Player.NONE : player);
    }

    public Owner owner() {
        return host ? Owner.HOST : player.equals(Player.NONE) ? Owner.SERVER : Owner.of(player);
    }

    public boolean onServer() {
        return !host && player.equals(Player.NONE);
    }

    public Ownership handedTo(Owner owner, Player currentHost, long newEpoch) {
        boolean toHost = owner.equals(Owner.HOST);
        return new Ownership(toHost ? currentHost : owner.player(), toHost, newEpoch, maker);
    }

    public Ownership raised() {
        return new Ownership(player, host, epoch + 1, maker);
    }
}
