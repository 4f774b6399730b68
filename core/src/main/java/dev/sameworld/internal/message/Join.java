package dev.sameworld.internal.message;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The JOIN section. The options are wire values.
 *
 * @param hasRules whether the client could be the host
 * @param simulation the fingerprint of the simulation that it would run, or 0
 * @param hasDictionaries whether it reads zstd deltas
 * @param ticket that of the login to go on with, or empty
 * @param awaited the commands of that login whose results the client still waits for
 */
public record Join(
        String credential,
        boolean spectator,
        boolean hasRules,
        long simulation,
        boolean hasDictionaries,
        String ticket,
        List<Long> awaited,
        @Nullable Object roomOptions,
        @Nullable Object joinOptions) {
    private static final int SPECTATOR = 1;
    private static final int HAS_RULES = 2;
    private static final int SIMULATES = 4;
    private static final int HAS_DICTIONARIES = 8;

    /** With no ticket and no options. */
    public static Join of(String credential) {
        return new Join(credential, false, false, 0, false, "", List.of(), null, null);
    }

    public byte[] encode(Schema schema) {
        BitWriter out = Section.JOIN
                .start()
                .text(credential)
                .octet((spectator ? SPECTATOR : 0)
                        | (hasRules ? HAS_RULES : 0)
                        | (simulation != 0 ? SIMULATES : 0)
                        | (hasDictionaries ? HAS_DICTIONARIES : 0));
        if (simulation != 0) {
            out.uint(simulation);
        }
        out.text(ticket).list(awaited, out::uint);
        write(out, schema.options(), roomOptions);
        write(out, schema.joinOptions(), joinOptions);
        return out.toBytes();
    }

    private static void write(BitWriter out, @Nullable Type type, @Nullable Object options) {
        out.flag(options != null);
        if (options != null) {
            requireNonNull(type).write(out, options);
        }
    }

    public static Join read(BitReader in, Schema schema) {
        String credential = in.text(Protocol.MAX_CREDENTIAL_LENGTH);
        int flags = in.octet();
        return new Join(
                credential,
                (flags & SPECTATOR) != 0,
                (flags & HAS_RULES) != 0,
                (flags & SIMULATES) == 0 ? 0 : in.uint(),
                (flags & HAS_DICTIONARIES) != 0,
                in.text(Protocol.MAX_NAME_LENGTH),
                in.list(Protocol.MAX_PENDING_COMMANDS, "a count of awaited commands", in::uint),
                read(in, schema.options()),
                read(in, schema.joinOptions()));
    }

    private static @Nullable Object read(BitReader in, @Nullable Type options) {
        if (!in.flag()) {
            return null;
        } else if (options == null) {
            throw BitReader.malformed("the game takes no such options");
        }
        return options.read(in);
    }
}
