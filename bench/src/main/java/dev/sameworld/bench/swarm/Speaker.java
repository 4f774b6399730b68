package dev.sameworld.bench.swarm;

import io.netty.buffer.ByteBuf;
import java.util.function.Consumer;

/** What one light client says to its server. Every call comes on the swarm's thread. */
public interface Speaker {
    /** The WebSocket is open, and the link sends one binary message. */
    void open(Consumer<byte[]> link);

    /** Takes one whole message. Throws if the server has turned the client away. */
    void hear(ByteBuf message);

    /** Stands for a turn of a game's render loop. */
    void frame(long nowNanos);

    boolean joined();
}
