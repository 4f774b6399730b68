package dev.sameworld.internal.save;

import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.type.TypeCodec;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A save's schema, from which it can be read with no game classes.
 *
 * @param migration the highest number among the game's migrations when it was written
 * @param types by part
 */
public record Catalog(int migration, Map<String, Type> types) {
    /** The version of the layout of rows. */
    public static final int FORMAT = 1;

    /** The world has one, which holds for every group that has none of its own. */
    static final String PART = "$catalog";

    Row toRow(String group) {
        return Rows.of(
                new Row.Key(group, 0, PART), out -> writeTypes(out.uint(FORMAT).uint(migration), types));
    }

    public static void writeTypes(BitWriter out, Map<String, Type> types) {
        out.uint(types.size());
        types.forEach((name, type) -> TypeCodec.write(out.text(name), type));
    }

    public static Map<String, Type> readTypes(BitReader in) {
        Map<String, Type> types = new LinkedHashMap<>();
        for (int left = in.count(Integer.MAX_VALUE, "a count of types"); left > 0; left--) {
            types.put(in.text(Protocol.MAX_NAME_LENGTH), TypeCodec.read(in));
        }
        return types;
    }

    static Catalog read(Row row) {
        return Rows.read(row, in -> {
            long format = in.uint();
            if (format != FORMAT) {
                throw new BadSave(
                        "the save has format " + format + ", and this Sameworld reads " + FORMAT + "; use a newer one",
                        null);
            }
            int migration = (int) in.uint(0, Integer.MAX_VALUE, "a migration's number");
            return new Catalog(migration, readTypes(in));
        });
    }

    public Type typeOf(Row.Key key) {
        Type type = types.get(key.part());
        if (type == null) {
            throw BadSave.damaged(key + " is not in its schema");
        }
        return type;
    }

    /** The row's wire value. */
    Object decode(Row row) {
        return Rows.read(row, typeOf(row.key())::read);
    }

    Row encode(Row.Key key, Object wire) {
        return Rows.of(key, out -> typeOf(key).write(out, wire));
    }
}
