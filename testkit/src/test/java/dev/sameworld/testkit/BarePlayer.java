package dev.sameworld.testkit;

import dev.sameworld.Disconnected;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import dev.sameworld.internal.message.Hello;
import dev.sameworld.internal.message.Join;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Close;
import dev.sameworld.internal.wire.PartCutter;
import dev.sameworld.internal.wire.Peer;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import java.util.List;
import java.util.function.Function;

/** A player with no client: it sends just what a test writes, which the room reads in its next tick, and counts what comes back. */
final class BarePlayer {
    final Player player;
    boolean acknowledges = true;
    long updates;
    long receivedBytes;

    private final Schema schema;
    private final Wire wire;
    private long acknowledgedBytes;
    private long sequence;
    private int greetings;
    private byte[] latest = {};
    private boolean closed;

    BarePlayer(TestRoom room, String name) {
        schema = room.stage.schema();
        wire = new Wire(room.stage, TestRoom.FIRST_ROOM, Link.PERFECT, true);
        wire.down.leadTo(Peer.of(this::receive, () -> closed = true));
        wire.up.send(new Hello(Protocol.VERSION, "").encode());
        wire.up.send(Join.of(TestRoom.credentialOf(name)).encode(schema));
        room.advanceUntil(() -> updates > 0);
        List<Player> players = room.compute(Tx::players);
        player = players.get(players.size() - 1);
    }

    private void receive(byte[] message) {
        latest = message;
        // SCHEMA and WELCOME are not acknowledged.
        if (++greetings <= 2) {
            return;
        }
        updates++;
        receivedBytes += message.length;
        if (acknowledges && unacknowledgedBytes() >= Protocol.ACK_EVERY_BYTES) {
            acknowledgedBytes = receivedBytes;
            send(Section.ACK.start().uint(acknowledgedBytes));
        }
    }

    long unacknowledgedBytes() {
        return receivedBytes - acknowledgedBytes;
    }

    /** The delay is all on the way down. */
    void setLink(Link link) {
        wire.down.setLink(link);
    }

    /** What is too large for a message must be one section, and goes in parts. */
    void send(BitWriter sections) {
        if (sections.byteLength() <= Protocol.MAX_BATCH_BYTES) {
            wire.up.send(sections.toBytes());
            return;
        }
        PartCutter cutter = new PartCutter(sections.toBytes());
        for (boolean last = false; !last; ) {
            BitWriter part = new BitWriter();
            last = cutter.writeNext(part, Protocol.MAX_BATCH_BYTES);
            wire.up.send(part.toBytes());
        }
    }

    /** The start of its next command. */
    BitWriter command(Class<?> type) {
        return Section.COMMAND.start().uint(++sequence).uint(commandNumber(type));
    }

    int commandNumber(Class<?> type) {
        return numberOf(type, schema.commands(), Schema.Message::name);
    }

    int eventNumber(Class<?> type) {
        return numberOf(type, schema.events(), Schema.Message::name);
    }

    int componentNumber(Class<?> type) {
        return numberOf(type, schema.components(), Schema.Component::name);
    }

    private static <T> int numberOf(Class<?> type, List<T> all, Function<T, String> name) {
        return all.stream().map(name).toList().indexOf(type.getSimpleName());
    }

    void leave() {
        wire.up.send(Close.encode(new Disconnected(Disconnected.Reason.LEFT, "")));
    }

    /** Fails with the reason's code and message, if the room has closed the connection. */
    void requireConnected() {
        if (closed) {
            BitReader in = new BitReader(latest);
            Section.read(in);
            Disconnected why = Close.read(in);
            throw new AssertionError(why.reason().code() + ": " + why.getMessage());
        }
    }
}
