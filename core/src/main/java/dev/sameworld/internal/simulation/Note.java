package dev.sameworld.internal.simulation;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Compression;
import dev.sameworld.internal.wire.Section;

/** The kinds of SIMULATION and DOUBT section. A kind's code is its place here. */
enum Note {
    // From the server, beside the stream, which they do not hold up.
    START,
    SNAPSHOT,
    LOADED,
    DIGESTS,
    REPAIR,
    ANSWERED,
    CAUSE,
    // The stream.
    TICK,
    CHANGES,
    MARK,
    SLICE,
    SILENCE,
    // From a client.
    MISMATCH,
    ASK,
    WRITES,
    REPORT;

    /** It stays compressed while it waits, so that a queue of them takes no more than it did on the wire. */
    record Received(Note kind, BitReader sent, boolean deflated) {
        /** Called once. */
        BitReader body() {
            return deflated ? new BitReader(Compression.inflate(sent, MAX_BYTES)) : sent;
        }
    }

    private static final Note[] ALL = values();
    private static final int DEFLATED = 128;
    static final int MAX_BYTES = 64 << 20;

    byte[] section() {
        return section(new BitWriter());
    }

    byte[] section(BitWriter body) {
        return section(0, body.toBytes(), 0);
    }

    /** Compresses it once, for however many clients get it. */
    byte[] deflated(BitWriter body) {
        byte[] plain = body.toBytes();
        byte[] shrunk = Compression.shrink(plain);
        return shrunk.length < plain.length ? section(DEFLATED, shrunk, 1) : section(0, plain, 0);
    }

    private byte[] section(int flag, byte[] body, int skipped) {
        return (compareTo(MISMATCH) < 0 ? Section.SIMULATION : Section.DOUBT)
                .start()
                .octet(code() | flag)
                .blob(body, skipped, body.length - skipped)
                .toBytes();
    }

    @SuppressWarnings("EnumOrdinal")
    private int code() {
        return ordinal();
    }

    static Received read(BitReader in, boolean fromServer) {
        int code = in.octet();
        boolean deflated = fromServer && code >= DEFLATED;
        int kind = deflated ? code - DEFLATED : code;
        if (kind >= ALL.length || (kind < MISMATCH.code()) != fromServer) {
            throw BitReader.malformed("there is no simulation note of kind " + code);
        }
        return new Received(ALL[kind], new BitReader(in.blob(MAX_BYTES)), deflated);
    }

    Disconnected unexpected() {
        return BitReader.malformed(name() + " is out of place");
    }
}
