package dev.sameworld.fuzz;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A traveller from another node of a cluster. The first piece is the parcel's head, and any others are its rows. */
final class ParcelTarget implements Target {
    @Override
    public List<byte[]> seeds() {
        List<Row> cargo = new ArrayList<>(Performance.of(Scene.COMMANDS).save());
        cargo.removeIf(row -> !List.of("$catalog", "$clock", "$avatar", "Spot", "Sample", "Hand")
                .contains(row.key().part()));
        List<byte[]> pieces = new ArrayList<>(PlainRows.toPieces(cargo, false));
        pieces.add(
                0,
                new BitWriter()
                        .text("zoo")
                        .text("origin")
                        .uint((1L << 52) + 9)
                        .text("guest:a")
                        .uint(1)
                        .text("annex")
                        .flag(true)
                        .flag(false)
                        .toBytes());
        return List.of(Pieces.join(pieces));
    }

    @Override
    public boolean run(byte[] input) {
        List<byte[]> pieces = Pieces.split(input);
        BitWriter parcel = new BitWriter().raw(pieces.get(0));
        List<Row> rows = new ArrayList<>(PlainRows.fromPieces(pieces.subList(1, pieces.size())));
        if (rows.size() > 1) {
            // A parcel's seal does not count its catalog.
            rows.add(PlainRows.seal(rows.remove(rows.size() - 1).key(), rows.size() - 1L));
            parcel.list(
                    rows,
                    row -> parcel.uint(row.key().id()).text(row.key().part()).blob(row.bytes(), 0, row.bytes().length));
        }
        Venue venue = new Venue(Zoo.GAME);
        CompletableFuture<byte[]> reply = venue.directory.receive(parcel.toBytes());
        venue.tick(12);
        return new BitReader(requireNonNull(reply.getNow(null), "the parcel has no reply"))
                .text(99)
                .equals("TAKEN");
    }

    @Override
    public long baseBytes() {
        return 4 << 20;
    }

    @Override
    public boolean plays() {
        return true;
    }
}
