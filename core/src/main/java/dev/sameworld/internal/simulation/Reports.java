package dev.sameworld.internal.simulation;

import dev.sameworld.Drift;
import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The drift that a room's clients have told it of. It is their word, so it is bounded, and stays text. */
public final class Reports {
    public record Report(Player player, Drift drift) {}

    static final int MOST_IN_AN_AUDIT = 16;
    private static final int KEPT = 64;

    private final Deque<Report> latest = new ArrayDeque<>();
    private final Consumer<Report> onReport;

    Reports(Consumer<Report> onReport) {
        this.onReport = onReport;
    }

    void add(Player player, Drift drift) {
        latest.addFirst(new Report(player, drift));
        if (latest.size() > KEPT) {
            latest.removeLast();
        }
        onReport.accept(latest.element());
    }

    /** Newest first. */
    public List<Report> latest() {
        return List.copyOf(latest);
    }

    static BitWriter write(Drift drift) {
        BitWriter out = new BitWriter().uint(drift.step()).uint(drift.entity().id());
        List.of(drift.component(), drift.field(), drift.onClient(), drift.onServer())
                .forEach(text -> out.text(Protocol.shorten(text)));
        out.flag(drift.cause().isPresent());
        drift.cause().ifPresent(cause -> write(out, cause));
        return out;
    }

    static void write(BitWriter out, Drift.Cause cause) {
        out.text(Protocol.shorten(cause.system()))
                .text(Protocol.shorten(cause.file()))
                .uint(cause.line());
    }

    static Drift read(BitReader in) {
        return new Drift(
                in.uint(0, Protocol.MAX_SAFE_INTEGER, "a step"),
                new Entity(in.uint(1, Protocol.MAX_SAFE_INTEGER, "an entity")),
                text(in),
                text(in),
                text(in),
                text(in),
                in.flag() ? Optional.of(readCause(in)) : Optional.empty());
    }

    static Drift.Cause readCause(BitReader in) {
        return new Drift.Cause(text(in), text(in), (int) in.uint(0, Integer.MAX_VALUE, "a line"));
    }

    private static String text(BitReader in) {
        return in.text(Protocol.MAX_REASON_LENGTH);
    }
}
