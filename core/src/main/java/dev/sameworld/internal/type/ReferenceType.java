package dev.sameworld.internal.type;

import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import java.util.function.LongConsumer;

/** Wire values are Entities, or Players. */
public record ReferenceType(boolean player) implements Type {
    public static void checkId(long id) {
        if (id < 0 || id > Protocol.MAX_SAFE_INTEGER) {
            throw new IllegalArgumentException("an id lies between 0 and 2^53 - 1, and " + id + " does not");
        }
    }

    @Override
    public Object defaultValue() {
        return player ? Player.NONE : Entity.NONE;
    }

    @Override
    public void write(BitWriter out, Object value) {
        out.uint(player ? ((Player) value).id() : ((Entity) value).id());
    }

    @Override
    public Object read(BitReader in) {
        long id = in.uint(0, Protocol.MAX_SAFE_INTEGER, "an id");
        return player ? new Player(id) : new Entity(id);
    }

    @Override
    public void forEachEntity(Object value, LongConsumer action) {
        if (!player) {
            action.accept(((Entity) value).id());
        }
    }

    @Override
    public String describe() {
        return player ? "a player" : "an entity";
    }
}
