package dev.sameworld.internal.message;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import java.util.List;

/** What a client adds to a command or a step: what it saw, and the ids that its prediction gave to spawns. */
public record Intent(Seen seen, List<Long> claim) {
    public BitWriter write(BitWriter out, Vocabulary vocabulary, boolean predicted) {
        seen.write(out, vocabulary);
        if (predicted) {
            out.list(claim, out::uint);
        }
        return out;
    }

    public static Intent read(BitReader in, Vocabulary vocabulary, boolean predicted) {
        return new Intent(
                Seen.read(in, vocabulary),
                predicted ? in.list(Protocol.MAX_IDS_IN_A_CLAIM, "a count of claimed ids", in::uint) : List.of());
    }
}
