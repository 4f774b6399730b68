package dev.sameworld.internal.message;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import org.jspecify.annotations.Nullable;

/** The JOIN section. The options are a wire value. */
public record Join(
        String credential, boolean spectator, @Nullable Object options) {
    public byte[] encode(Schema schema) {
        BitWriter out = Section.JOIN.start().text(credential).flag(spectator).flag(options != null);
        if (options != null) {
            requireNonNull(schema.options()).write(out, options);
        }
        return out.toBytes();
    }

    public static Join read(BitReader in, Schema schema) {
        String credential = in.text(Protocol.MAX_NAME_LENGTH);
        if (!isValid(credential)) {
            throw BitReader.malformed("a credential has at least " + Protocol.MIN_CREDENTIAL_LENGTH + " characters");
        }
        boolean spectator = (in.octet() & 1) != 0;
        if (!in.flag()) {
            return new Join(credential, spectator, null);
        }
        Type options = schema.options();
        if (options == null) {
            throw BitReader.malformed("the game takes no options");
        }
        return new Join(credential, spectator, options.read(in));
    }

    /** An empty credential asks for a new one. */
    public static boolean isValid(String credential) {
        int length = credential.codePointCount(0, credential.length());
        return length == 0 || (length >= Protocol.MIN_CREDENTIAL_LENGTH && length <= Protocol.MAX_NAME_LENGTH);
    }
}
