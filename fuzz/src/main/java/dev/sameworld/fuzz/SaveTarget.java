package dev.sameworld.fuzz;

import static java.util.Objects.requireNonNull;

import dev.sameworld.cli.saves.json.Export;
import dev.sameworld.internal.save.BadSave;
import dev.sameworld.internal.save.Catalog;
import dev.sameworld.internal.save.Journal;
import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.SaveImage;
import dev.sameworld.internal.save.Store;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A save: exported, upgraded, opened as a room, and played in by those who come back to it. */
final class SaveTarget implements Target {
    /** Running a journal's steps again takes as long as they first took, which is no fault of a parser's. */
    private static final long MOST_STEPS = 500;

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (Scene scene : List.of(Scene.COMMANDS, Scene.PREDICTION, Scene.OWNERSHIP, Scene.EDITS)) {
            Performance performance = Performance.of(scene);
            seeds.add(Pieces.join(PlainRows.toPieces(performance.save(), false)));
            seeds.add(Pieces.join(PlainRows.toPieces(performance.stop().save(), scene.equals(Scene.COMMANDS))));
        }
        seeds.add(Pieces.join(PlainRows.toPieces(withJournal(), false)));
        seeds.add(Pieces.join(PlainRows.toPieces(ofAnOlderGame(), true)));
        return seeds;
    }

    /** A room writes a journal only for thousands of values, which would make a seed too long. */
    private static List<Row> withJournal() {
        SaveImage image = SaveImage.read(Performance.of(Scene.COMMANDS).save());
        List<?> steps = (List<?>) requireNonNull(image.values().get(new Row.Key(Row.WORLD, 1, "$steps")));
        String entry = Journal.group(0);
        image.values().put(new Row.Key(Row.WORLD, 1, "$journal"), List.of(1L, (Long) steps.get(0) + 3));
        image.values()
                .put(
                        new Row.Key(entry, 0, "$clock"),
                        requireNonNull(image.values().get(new Row.Key(Row.WORLD, 0, "$clock"))));
        image.values().put(new Row.Key(entry, 1, "$steps"), steps);
        image.values().put(new Row.Key(entry, 9, "$removed"), List.of("Cart"));
        image.values().put(new Row.Key(entry, 8, "Cart"), List.of(4L, List.of()));
        return image.toRows();
    }

    /** One with a component that the game lacks, and one in an attic that it has again. */
    private static List<Row> ofAnOlderGame() {
        SaveImage image = SaveImage.read(Performance.of(Scene.COMMANDS).stop().save());
        Catalog catalog = image.catalogOf(Row.WORLD);
        image.catalogs()
                .put(
                        "attic:1",
                        new Catalog(
                                0,
                                Map.of(
                                        "Kite",
                                        requireNonNull(catalog.types().remove("Kite")),
                                        "$map",
                                        requireNonNull(catalog.types().get("$map")))));
        image.values().put(new Row.Key("attic:1", 8, "Kite"), List.of());
        image.values().put(new Row.Key("attic:1", 8, "$map"), "");
        catalog.types().put("Cage", requireNonNull(catalog.types().get("Hand")));
        image.values().put(new Row.Key(Row.WORLD, 9, "Cage"), List.of(4L));
        return image.toRows();
    }

    @Override
    public boolean run(byte[] input) throws IOException {
        List<Row> rows = PlainRows.fromPieces(Pieces.split(input));
        try {
            SaveImage image = SaveImage.read(rows);
            new Export(Shelf.PEN, image).write(OutputStream.nullOutputStream());
            if (hasLongJournal(image)) {
                return false;
            }
        } catch (BadSave damaged) {
            // A room reads only the groups that it needs, so it may open all the same.
            if (rows.stream().anyMatch(row -> row.key().part().equals("$journal"))) {
                return false;
            }
        }
        Venue venue = new Venue(Zoo.GAME);
        venue.store.write(Shelf.PEN, 1, new Store.Batch(true, List.of(), List.of(), rows));
        Guest guest = venue.invite("ann", Scene.EDITS, Guest.Role.PLAYER, null);
        venue.tick(12);
        return guest.well();
    }

    private static boolean hasLongJournal(SaveImage image) {
        List<Long> steps = new ArrayList<>();
        image.values().forEach((key, wire) -> {
            if (List.of("$journal", "$steps").contains(key.part())
                    && wire instanceof List<?> fields
                    && fields.size() > 1
                    && fields.get(key.part().equals("$steps") ? 0 : 1) instanceof Long step) {
                steps.add(step);
            }
        });
        return steps.size() > 1 && Math.abs((double) Collections.max(steps) - Collections.min(steps)) > MOST_STEPS;
    }

    @Override
    public long baseBytes() {
        return 8 << 20;
    }

    @Override
    public boolean plays() {
        return true;
    }

    @Override
    public boolean mayLog(String error) {
        // The second is for a save that is whole, and of a game whose grid was another.
        return error.startsWith(BadSave.class.getName()) || error.contains("the grid ground was ");
    }
}
