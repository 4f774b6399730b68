package dev.sameworld.internal.replica;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.game.GameTypes;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.message.Terms;
import dev.sameworld.internal.message.Vocabulary;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One connection's share of a session: everything that starts afresh with the server's SCHEMA. */
final class Leg {
    private static final int MAX_HELD_DELIVERIES = 16_384;

    final Line line;
    final Terms terms;
    final Vocabulary vocabulary;
    final Replica replica;
    final Uplink uplink;
    final Downlink downlink;

    /** What came with the first view waits until that is whole, and the game has had its chance to listen. */
    final List<Delivery> held = new ArrayList<>();

    private long handledBytes;
    private long acknowledgedBytes;
    private long frameNanos;
    private double renderTick;

    /** Throws {@link Disconnected} if a type that both sides have does not match. */
    Leg(Line line, Terms terms, GameTypes types, Callbacks callbacks, SentCommands commands) {
        this.line = line;
        this.terms = terms;
        this.vocabulary = Vocabulary.of(types, terms.schema());
        this.replica = new Replica(types.components(), terms.schema());
        this.uplink = new Uplink(this, commands, new Answers(terms, vocabulary, callbacks));
        this.downlink = new Downlink(terms.schema(), vocabulary, replica, uplink, callbacks.onEvent::tell);
    }

    /** Applies what has come of the first view, and returns whether that is now whole. */
    boolean readFirstView() {
        while (!downlink.ready() && line.waitingCount() > 0) {
            held.addAll(applyNext());
            replica.finishUpdate();
            if (held.size() > MAX_HELD_DELIVERIES) {
                throw new Disconnected(
                        Disconnected.Reason.TOO_SLOW, "too many events came before the first view was whole");
            }
        }
        startFrame();
        speak();
        return downlink.ready();
    }

    List<Delivery> applyNext() {
        Line.Received update = line.take();
        List<Delivery> deliveries = downlink.read(update);
        handledBytes += update.bytes().length;
        if (handledBytes - acknowledgedBytes >= Protocol.ACK_EVERY_BYTES) {
            acknowledgedBytes = handledBytes;
            line.acknowledge(handledBytes);
        }
        return deliveries;
    }

    void startFrame() {
        frameNanos = line.nanoTime();
        renderTick = (double) downlink.jitter.advance(frameNanos)
                / Ticks.NANOS_PER_SECOND
                * terms.schema().tickRate();
        replica.smoother.drawAt(renderTick);
    }

    void speak() {
        BitWriter out = new BitWriter();
        uplink.writeIfDue(out, frameNanos);
        downlink.clock.pingIfDue(out, frameNanos);
        send(out);
    }

    /** Off the beat, so that a parting command is not lost to it. */
    void speakNow() {
        BitWriter out = new BitWriter();
        uplink.write(out, line.nanoTime());
        send(out);
    }

    private void send(BitWriter out) {
        if (out.byteLength() > 0) {
            line.send(out.toBytes());
        }
    }

    Duration roomTime() {
        return Duration.ofNanos(Math.max(0, downlink.clock.roomNanos(frameNanos)));
    }

    boolean drawn(long tick) {
        return terms.schema().components().stream()
                .allMatch(component -> !component.smoothed() || renderTick - component.period() >= tick);
    }
}
