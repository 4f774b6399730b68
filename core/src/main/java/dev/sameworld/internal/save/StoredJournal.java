package dev.sameworld.internal.save;

import dev.sameworld.Entity;
import dev.sameworld.internal.type.RecordType;
import java.util.List;

/** A {@link Journal} as it lies in a save, where no game is at hand to run it. */
final class StoredJournal {
    private static final Row.Key HEAD = new Row.Key(Row.WORLD, Entity.WORLD.id(), Journal.PART);

    private StoredJournal() {}

    static boolean isIn(SaveImage save) {
        return save.values().containsKey(HEAD);
    }

    /** A group's seal cannot show that the whole group is missing. Throws {@link BadSave}. */
    static void check(SaveImage save) {
        if (isIn(save)) {
            long step = stepOf(save, Row.WORLD);
            long entries = number(save, HEAD, "entries");
            for (int entry = 0; entry < entries; entry++) {
                long next = stepOf(save, Journal.group(entry));
                Journal.checkSpan(step, next);
                step = next;
            }
            Journal.checkSpan(step, number(save, HEAD, "step"));
        }
    }

    private static long stepOf(SaveImage save, String group) {
        return number(save, new Row.Key(group, Entity.WORLD.id(), SavedTypes.STEPS), "step");
    }

    private static long number(SaveImage save, Row.Key key, String field) {
        if (save.values().get(key) instanceof List<?> fields
                && save.catalogOf(key.group()).typeOf(key) instanceof RecordType type
                && type.indexOf(field) >= 0
                && fields.get(type.indexOf(field)) instanceof Number number) {
            return number.longValue();
        }
        throw BadSave.damaged("its journal lacks " + key);
    }

    /** Much as a clean stop would leave the save, but with the checkpoint's values. */
    static SaveImage without(SaveImage save) {
        SaveImage rest = SaveImage.empty();
        rest.catalogs().putAll(save.catalogs());
        rest.values().putAll(save.values());
        rest.values().keySet().removeIf(key -> key.equals(HEAD) || key.group().startsWith(Row.STEPS));
        return rest;
    }
}
