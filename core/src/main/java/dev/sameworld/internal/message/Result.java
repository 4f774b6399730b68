package dev.sameworld.internal.message;

import dev.sameworld.Refusal;
import dev.sameworld.internal.game.Binding;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Protocol;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A RESULT section that has been read, but on which none of the game's constructors has run yet. */
public record Result(long sequence, MessageTable.Row command, Supplier<@Nullable Object> answer) {
    /** The detail of a refusal whose type has no class. */
    public record ClasslessDetail(String type, Object value) {}

    private static final List<Refusal.Kind> KINDS = List.of(
            Refusal.Kind.REFUSED,
            Refusal.Kind.INVALID,
            Refusal.Kind.UNSUPPORTED,
            Refusal.Kind.FAILED,
            Refusal.Kind.BUSY);

    static int statusOf(Refusal.Kind kind) {
        return KINDS.indexOf(kind) + 1;
    }

    /** The answer returns the command's result, or throws its {@link Refusal}. */
    public static Result read(BitReader in, Vocabulary vocabulary, long lastSequence) {
        long sequence = in.uint(1, lastSequence, "a result's sequence number");
        MessageTable.Row command = vocabulary.commands().read(in);
        int status = in.octet();
        if (status == 0) {
            return new Result(sequence, command, readValue(in, command.wire().result(), command.result()));
        }
        if (status > KINDS.size()) {
            throw BitReader.malformed("there is no status " + status);
        }
        String reason = in.text(Protocol.MAX_REASON_LENGTH);
        MessageTable.Row row = in.flag() ? vocabulary.refusals().read(in) : null;
        Supplier<@Nullable Object> detail =
                row == null ? () -> null : readValue(in, row.wire().type(), row.value());
        return new Result(sequence, command, () -> {
            throw new Refusal(KINDS.get(status - 1), reason, identified(row, detail.get()));
        });
    }

    /** With no game classes a detail's class does not say what it is, so it goes with its type's name. */
    private static @Nullable Object identified(MessageTable.@Nullable Row row, @Nullable Object detail) {
        Binding binding = row == null ? null : row.value();
        return detail == null || binding == null || binding.local().javaClass() != Object.class
                ? detail
                : new ClasslessDetail(binding.local().name(), detail);
    }

    private static Supplier<@Nullable Object> readValue(BitReader in, @Nullable Type type, @Nullable Binding binding) {
        Object wire = type == null ? null : type.read(in);
        return () -> wire == null || binding == null ? null : binding.decode(wire);
    }

    public void expect(String sent) {
        if (!sent.equals(command.name())) {
            throw BitReader.malformed("a result for " + sent + " names " + command.name());
        }
    }
}
