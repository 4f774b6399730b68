package dev.sameworld.server.internal.net;

import dev.sameworld.Disconnected;

/** Takes what happens on one WebSocket, on its event loop. */
public interface Receiver {
    /** True if the protocol has no heartbeat of its own, so that only WebSocket's pings can find a dead peer. */
    boolean needsPings();

    /** Takes a whole binary message, and may keep the array. To end the link, it may throw {@link Disconnected}. */
    void receive(byte[] message);

    /** A text message has begun. It is skipped, unless this throws {@link Disconnected}. */
    void receiveText();

    /** The link must end, and the peer should be told why. This and {@link #lost} may each come more than once. */
    void close(Disconnected why);

    /** The peer has said goodbye, or the socket has closed. */
    void lost();
}
