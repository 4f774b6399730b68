package dev.sameworld.server.internal.isle;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The two layouts of isle-portable's messages. No handshake tells them apart, so a relay speaks one. */
public enum Dialect {
    /** Type u8, pad u8, peer u32, sequence u32, target u32. */
    HEADER_14(14, 2) {
        private static final int TARGET_OFFSET = 10;

        @Override
        Route route(byte[] message) {
            int target = view(message).getInt(TARGET_OFFSET);
            return switch (target) {
                case 0 -> Route.Group.OTHERS;
                case 0xFFFFFFFF -> Route.Group.HOST;
                case 0xFFFFFFFE -> Route.Group.EVERYONE;
                default -> new Route.One(target);
            };
        }
    },

    /** Type u8, peer u32, sequence u32. */
    HEADER_9(9, 1) {
        private static final int SNAPSHOT_REQUEST = 5;
        private static final int SNAPSHOT = 6;
        private static final int EVENT_REQUEST = 8;
        private static final int LEAST_SNAPSHOT_BYTES = 15;

        @Override
        Route route(byte[] message) {
            int type = message[0];
            if (type == SNAPSHOT && message.length >= LEAST_SNAPSHOT_BYTES) {
                return new Route.One(view(message).getInt(headerBytes));
            }
            return type == SNAPSHOT_REQUEST || type == EVENT_REQUEST ? Route.Group.HOST : Route.Group.OTHERS;
        }
    };

    private static final byte LEAVE = 2;
    private static final byte HOST_ASSIGN = 4;
    private static final byte ID_ASSIGN = (byte) 0xFF;

    final int headerBytes;
    private final int peerOffset;

    Dialect(int headerBytes, int peerOffset) {
        this.headerBytes = headerBytes;
        this.peerOffset = peerOffset;
    }

    /** The message has a whole header. */
    abstract Route route(byte[] message);

    /** Whether rooms have settings, a cap among them, and an HTTP API. */
    boolean hasRoomApi() {
        return this == HEADER_14;
    }

    /** A client that sent one of the relay's own types could remove a player, or name itself the host. */
    boolean mayForward(byte[] message) {
        return message.length >= headerBytes
                && message[0] != LEAVE
                && message[0] != HOST_ASSIGN
                && message[0] != ID_ASSIGN;
    }

    void stamp(byte[] message, int sender) {
        view(message).putInt(peerOffset, sender);
    }

    byte[] idAssign(int id) {
        return view(new byte[1 + Integer.BYTES]).put(ID_ASSIGN).putInt(id).array();
    }

    byte[] hostAssign(int host) {
        return view(new byte[headerBytes + Integer.BYTES])
                .put(HOST_ASSIGN)
                .putInt(headerBytes, host)
                .array();
    }

    byte[] leave(int leaver) {
        return view(new byte[headerBytes]).put(LEAVE).putInt(peerOffset, leaver).array();
    }

    private static ByteBuffer view(byte[] message) {
        return ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
    }
}
