package dev.sameworld.bench.measure;

import java.util.ArrayList;
import java.util.List;

/** Where each WebSocket frame ends in a server's stream. The server sends each message as one frame. */
public final class MessageLog {
    /** CR LF CR LF. */
    private static final int END_OF_HTTP = 0x0D0A0D0A;

    private static final int LONGEST_SHORT_LENGTH = 125;

    /** The HTTP upgrade counts as the first. */
    private final List<Long> ends = new ArrayList<>();

    private long position;
    private long length;
    private int headerBytes;

    synchronized void add(byte[] bytes, int count) {
        for (int index = 0; index < count; index++) {
            position++;
            if (endsAMessage(bytes[index] & 0xFF)) {
                ends.add(position);
            }
        }
    }

    private boolean endsAMessage(int octet) {
        if (ends.isEmpty()) {
            length = (length << Byte.SIZE) | octet;
            return (int) length == END_OF_HTTP;
        }
        long taken = position - end(ends.size() - 1);
        if (taken == 2) {
            headerBytes = octet <= LONGEST_SHORT_LENGTH ? 2 : octet == LONGEST_SHORT_LENGTH + 1 ? 4 : 10;
            length = octet <= LONGEST_SHORT_LENGTH ? octet : 0;
        } else if (taken <= headerBytes) {
            length = (length << Byte.SIZE) | octet;
        }
        return taken >= 2 && taken == headerBytes + length;
    }

    public synchronized int count() {
        return ends.size();
    }

    /** The bytes of the stream up to this message's end. */
    public synchronized long end(int message) {
        return ends.get(message);
    }

    /** The first message of this size from that one on, which must have passed. */
    public synchronized int firstOfAtLeast(int bytes, int from) {
        int message = from;
        while (end(message) - end(message - 1) < bytes) {
            message++;
        }
        return message;
    }
}
