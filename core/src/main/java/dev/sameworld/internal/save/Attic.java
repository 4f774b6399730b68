package dev.sameworld.internal.save;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Where an upgrade puts what the game no longer declares, in a group of its own with the schema that it had. A component
 * that is declared again as it was comes back from here, so deploying the wrong version loses nothing.
 */
final class Attic {
    private static final String PREFIX = "attic:";

    private final SaveImage before;
    private final SaveImage after;
    private final String group;

    Attic(SaveImage before, SaveImage after) {
        this.before = before;
        this.after = after;
        this.group = PREFIX
                + (before.catalogs().keySet().stream()
                                .filter(Attic::holds)
                                .mapToInt(Attic::number)
                                .max()
                                .orElse(0)
                        + 1);
    }

    static boolean holds(String group) {
        return group.matches(PREFIX + "[0-9]{1,9}");
    }

    private static int number(String group) {
        return Integer.parseInt(group.substring(PREFIX.length()));
    }

    String group() {
        return group;
    }

    void keep(Row.Key key) {
        Object wire = before.values().get(key);
        if (wire != null) {
            put(new Row.Key(group, key.id(), key.part()), wire, before.catalogOf(Row.WORLD));
        }
    }

    private void put(Row.Key key, Object wire, Catalog catalog) {
        after.catalogs().putIfAbsent(key.group(), catalog);
        after.values().put(key, wire);
    }

    /** Carries the earlier attics over, less what has a place again. Reports the part of each value that comes back. */
    void carryOver(Map<Long, String> groupOfEntity, Consumer<String> onReturn) {
        List<Row.Key> newestFirst = before.values().keySet().stream()
                .filter(key -> holds(key.group()))
                .sorted(Comparator.comparingInt(key -> -number(key.group())))
                .toList();
        for (Row.Key key : newestFirst) {
            Catalog then = before.catalogOf(key.group());
            Object wire = requireNonNull(before.values().get(key));
            String home = groupOfEntity.get(key.id());
            boolean declaredAgain = !before.catalogOf(Row.WORLD).types().containsKey(key.part())
                    && then.typeOf(key)
                            .equals(after.catalogOf(Row.WORLD).types().get(key.part()));
            if (declaredAgain
                    && home != null
                    && after.values().putIfAbsent(new Row.Key(home, key.id(), key.part()), wire) == null) {
                onReturn.accept(key.part());
            } else {
                put(key, wire, then);
            }
        }
    }
}
