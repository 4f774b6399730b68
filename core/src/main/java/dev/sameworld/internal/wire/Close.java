package dev.sameworld.internal.wire;

import dev.sameworld.Disconnected;

/** The CLOSE section. */
public final class Close {
    private Close() {}

    public static byte[] encode(Disconnected why) {
        return Section.CLOSE
                .start()
                .text(why.reason().code())
                .text(Protocol.shorten(why.getMessage()))
                .toBytes();
    }

    public static Disconnected read(BitReader in) {
        String code = in.text(Protocol.MAX_NAME_LENGTH);
        String message = in.text(Protocol.MAX_REASON_LENGTH);
        for (Disconnected.Reason reason : Disconnected.Reason.values()) {
            if (reason.code().equals(code)) {
                return new Disconnected(reason, message);
            }
        }
        return new Disconnected(Disconnected.Reason.CONNECTION_LOST, message);
    }
}
