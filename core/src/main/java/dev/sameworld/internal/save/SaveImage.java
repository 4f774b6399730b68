package dev.sameworld.internal.save;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A whole save, checked and decoded with no game classes: what an upgrade, an export and an import work on.
 *
 * @param catalogs by group: the world's, and those of the groups that have their own
 * @param values wire values, in key order
 */
public record SaveImage(Map<String, Catalog> catalogs, Map<Row.Key, Object> values) {
    private static final Comparator<Row.Key> KEY_ORDER =
            Comparator.comparing(Row.Key::group).thenComparingLong(Row.Key::id).thenComparing(Row.Key::part);

    public static SaveImage empty() {
        return new SaveImage(new TreeMap<>(), new TreeMap<>(KEY_ORDER));
    }

    /** Takes all of a room's rows, and throws {@link BadSave} if they are damaged. */
    public static SaveImage read(List<Row> rows) {
        Map<String, List<Row>> groups = new TreeMap<>(Map.of(Row.WORLD, new ArrayList<>()));
        rows.forEach(row -> groups.computeIfAbsent(row.key().group(), group -> new ArrayList<>())
                .add(row));
        SaveImage image = empty();
        // The world sorts first, and its format is checked before anything that a later format might lay out otherwise.
        groups.forEach((group, stored) -> {
            if (group.equals(Row.WORLD)
                    || stored.stream().anyMatch(row -> row.key().part().equals(Catalog.PART))) {
                image.catalogs.put(group, Catalog.read(Rows.find(group, stored, Catalog.PART)));
            }
            for (Row row : Rows.unseal(group, stored)) {
                if (!row.key().part().equals(Catalog.PART)) {
                    image.values.put(row.key(), image.catalogOf(group).decode(row));
                }
            }
        });
        StoredJournal.check(image);
        return image;
    }

    public Catalog catalogOf(String group) {
        return catalogs.getOrDefault(group, requireNonNull(catalogs.get(Row.WORLD)));
    }

    /** With their checksums and seals. */
    public List<Row> toRows() {
        List<Row> rows = new ArrayList<>();
        catalogs.forEach((group, catalog) -> rows.add(catalog.toRow(group)));
        values.forEach((key, wire) -> rows.add(catalogOf(key.group()).encode(key, wire)));
        Map<String, Long> counts = new TreeMap<>();
        rows.forEach(row -> counts.merge(row.key().group(), 1L, Long::sum));
        counts.forEach((group, count) -> rows.add(Rows.seal(group, count)));
        return rows;
    }
}
