package dev.sameworld.testkit;

import static dev.sameworld.testkit.Field.wireOf;

import dev.sameworld.internal.proposal.Proposal;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.PartCutter;
import dev.sameworld.internal.wire.Section;
import java.util.List;
import java.util.stream.Stream;

/** Sends sections of any size on a client's connection, as a changed client would. */
final class Forger {
    static final int MISMATCH = 12;
    static final int ASK = 13;
    static final int WRITES = 14;
    static final int REPORT = 15;

    private Forger() {}

    /** It pauses the client, which would not know what the room is answering. */
    static void propose(TestClient client, Stream<List<Proposal.Entry>> groups) {
        BitWriter out = Section.PROPOSAL.start();
        out.list(groups.toList(), entries -> Proposal.write(out, new Proposal.Group(entries, List.of(), null)));
        client.pause();
        send(client, out);
    }

    static void doubt(TestClient client, int note, BitWriter body) {
        send(client, Section.DOUBT.start().octet(note).blob(body.toBytes()));
    }

    private static void send(TestClient client, BitWriter section) {
        PartCutter parts = new PartCutter(section.toBytes());
        for (boolean last = false; !last; ) {
            BitWriter message = new BitWriter();
            last = parts.writeNext(message, 16_000);
            wireOf(client).up.send(message.toBytes());
        }
    }
}
