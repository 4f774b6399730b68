package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** What a server has done since it started. Any thread may add or read. */
public final class Counts {
    public final LongAdder bytesSent = new LongAdder();
    public final LongAdder bytesReceived = new LongAdder();
    public final LongAdder commandsDone = new LongAdder();
    public final LongAdder commandsRefused = new LongAdder();
    public final LongAdder ruleErrors = new LongAdder();
    public final LongAdder roomsFailed = new LongAdder();

    private final LongAdder[] disconnects = Stream.generate(LongAdder::new)
            .limit(Disconnected.Reason.values().length)
            .toArray(LongAdder[]::new);

    @SuppressWarnings("EnumOrdinal")
    public LongAdder disconnects(Disconnected.Reason reason) {
        return disconnects[reason.ordinal()];
    }
}
