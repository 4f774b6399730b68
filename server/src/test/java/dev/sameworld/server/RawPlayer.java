package dev.sameworld.server;

import dev.sameworld.Disconnected;
import dev.sameworld.Disconnected.Reason;
import dev.sameworld.Game;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.message.Join;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Close;
import dev.sameworld.internal.wire.PartCutter;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A client of {@link Fort} that keeps to no limit, and reads nothing until it is asked how it ended. */
final class RawPlayer implements AutoCloseable {
    static final String CUT = "cut";

    private static final Schema SCHEMA = GameDefinition.of(Fort.GAME).schema();
    private static final List<String> COMMANDS =
            SCHEMA.commands().stream().map(Schema.Message::name).toList();

    final RawSocket socket;
    private long sequence;

    RawPlayer(RawSocket socket) {
        this.socket = socket;
    }

    /** It does not wait for an answer, so a crowd can join in one tick. */
    static RawPlayer asking(SmallHeap server, Game game, String room) throws IOException {
        RawPlayer player = new RawPlayer(server.connect());
        try {
            player.socket.upgrade(game, room);
        } catch (IOException e) {
            player.close();
            throw e;
        }
        player.send(RawSocket.hello());
        player.send(Join.of("").encode(SCHEMA));
        return player;
    }

    /** Returns why it was turned away, or nothing if it has a seat. */
    Optional<String> refusal() throws IOException {
        while (true) {
            BitReader in = new BitReader(socket.frame().payload());
            Section section = Section.read(in);
            if (section != Section.SCHEMA) {
                return section == Section.WELCOME ? Optional.empty() : Optional.of(describe(Close.read(in)));
            }
        }
    }

    BitWriter command(Class<?> type) {
        return Section.COMMAND.start().uint(++sequence).uint(COMMANDS.indexOf(type.getSimpleName()));
    }

    /** So many cells, in rows as long as a list may be. */
    byte[] plan(int cells) {
        int longest = 65_536;
        BitWriter plan = command(Fort.Plan.class).uint(Math.floorDiv(cells + longest - 1, longest));
        for (int left = cells; left > 0; left -= longest) {
            plan.uint(Math.min(left, longest)).raw(new byte[Math.min(left, longest)]);
        }
        return plan.toBytes();
    }

    static List<byte[]> parts(byte[] section) {
        List<byte[]> parts = new ArrayList<>();
        PartCutter cutter = new PartCutter(section);
        for (boolean last = false; !last; ) {
            BitWriter part = new BitWriter();
            last = cutter.writeNext(part, Protocol.MAX_BATCH_BYTES - PartCutter.OVERHEAD_BYTES);
            parts.add(part.toBytes());
        }
        return parts;
    }

    void send(byte[] message) {
        try {
            socket.send(message);
        } catch (IOException cutOff) {
            // The end tells of it.
        }
    }

    void sendInFragments(byte[] message) {
        int half = message.length / 2;
        try {
            socket.send(RawSocket.BINARY, Arrays.copyOf(message, half));
            socket.send(RawSocket.FINAL | RawSocket.CONTINUATION, Arrays.copyOfRange(message, half, message.length));
        } catch (IOException cutOff) {
            // The end tells of it.
        }
    }

    void leave() {
        send(Close.encode(new Disconnected(Reason.LEFT, "goodbye")));
    }

    /** The reason and its words, or {@link #CUT}. After {@link #leave}, that is {@code left} if all before it was accepted. */
    String end() {
        try {
            return describe(socket.lastWords());
        } catch (IOException cutOff) {
            return CUT;
        }
    }

    private static String describe(Disconnected why) {
        return why.reason().code() + ": " + why.getMessage();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
