package dev.sameworld.internal.message;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;

/** The HELLO section. */
public record Hello(long protocolVersion, String gameVersion) {
    private static final int MAX_CAPABILITIES = 64;

    public byte[] encode() {
        return Section.HELLO
                .start()
                .uint(protocolVersion)
                .uint(0)
                .text(gameVersion)
                .toBytes();
    }

    /** The rest of another version's HELLO may look different, so the version is checked first. */
    public static Hello read(BitReader in) {
        long version = in.uint();
        if (version != Protocol.VERSION) {
            throw new Disconnected(
                    Disconnected.Reason.INCOMPATIBLE,
                    "the client speaks protocol version " + version + ", and the server " + Protocol.VERSION);
        }
        skipCapabilities(in);
        return new Hello(version, in.text(Protocol.MAX_NAME_LENGTH));
    }

    static void skipCapabilities(BitReader in) {
        for (int left = in.count(MAX_CAPABILITIES, "a count of capabilities"); left > 0; left--) {
            in.text(Protocol.MAX_NAME_LENGTH);
        }
    }
}
