package dev.sameworld.internal.message;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Refusal;
import dev.sameworld.internal.game.Binding;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import org.jspecify.annotations.Nullable;

/** The COMMAND section, and the RESULT that answers it. The value is a wire value. */
public record Command(long sequence, MessageTable.Row type, Object value) {
    public byte[] encode() {
        return type.write(Section.COMMAND.start().uint(sequence), value).toBytes();
    }

    public static Command read(BitReader in, Vocabulary vocabulary, long expectedSequence) {
        long sequence = in.uint(expectedSequence, expectedSequence, "a command's sequence number");
        MessageTable.Row type = vocabulary.commands().read(in);
        return new Command(sequence, type, type.wire().type().read(in));
    }

    /** The game's value. A record's constructor may check more than its annotations say, which refuses the command. */
    public Object decode() {
        try {
            return requireNonNull(type.value()).decode(value);
        } catch (Refusal refusal) {
            throw refusal;
        } catch (RuntimeException e) {
            throw new Refusal(Refusal.Kind.INVALID, type.name() + " is not valid: " + e.getMessage(), null);
        }
    }

    /** Throws if the handler's result breaks its type's limits. */
    public byte[] done(@Nullable Object result) {
        BitWriter out = startResult(0);
        Binding binding = type.result();
        if (binding != null) {
            binding.wire().write(out, binding.encode(result));
        }
        return out.toBytes();
    }

    /** Throws if the refusal's detail is undeclared or breaks its type's limits. */
    public byte[] refused(Refusal refusal, Vocabulary vocabulary) {
        BitWriter out = startResult(Result.statusOf(refusal.kind())).text(Protocol.shorten(refusal.reason()));
        Object detail = refusal.detail(Object.class).orElse(null);
        MessageTable refusals = vocabulary.refusals();
        MessageTable.Row row = detail == null ? null : refusals.named(refusals.nameOf(detail.getClass()));
        out.flag(row != null);
        if (row != null) {
            row.write(out, requireNonNull(row.value()).encode(detail));
        }
        return out.toBytes();
    }

    private BitWriter startResult(int status) {
        return Section.RESULT.start().uint(sequence).uint(type.index()).octet(status);
    }
}
