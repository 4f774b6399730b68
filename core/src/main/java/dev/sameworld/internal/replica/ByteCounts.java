package dev.sameworld.internal.replica;

import java.util.concurrent.atomic.AtomicLong;

/** The bytes of a client's messages, over all its connections. The network's threads add to them. */
public final class ByteCounts {
    public final AtomicLong received = new AtomicLong();
    public final AtomicLong sent = new AtomicLong();
}
