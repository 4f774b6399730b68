package dev.sameworld.bench.swarm;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Game;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.message.Hello;
import dev.sameworld.internal.message.Join;
import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.message.Seen;
import dev.sameworld.internal.message.Terms;
import dev.sameworld.internal.message.Vocabulary;
import dev.sameworld.internal.replica.RoomClock;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Close;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Joins, pings, acknowledges and gives input as the Java client does. Of an update it reads only the length. */
public final class SameworldSpeaker implements Speaker {
    private final GameDefinition game;
    private final LongFunction<@Nullable Object> inputAt;
    private final RoomClock clock = new RoomClock();
    private final Deque<Long> acknowledgementsDue = new ArrayDeque<>();
    private Consumer<byte[]> link = message -> {};
    private @Nullable Vocabulary vocabulary;
    private @Nullable Object lastInput;
    private boolean welcomed;
    private long heardBytes;
    private long acknowledgedBytes;

    /** The function gives the controls at a time in nanoseconds, or null. They are sent whenever they change. */
    public SameworldSpeaker(Game game, LongFunction<@Nullable Object> inputAt) {
        this.game = GameDefinition.of(game);
        this.inputAt = inputAt;
    }

    @Override
    public void open(Consumer<byte[]> opened) {
        link = opened;
        link.accept(new Hello(Protocol.VERSION, game.settings().version).encode());
    }

    @Override
    public void hear(ByteBuf message) {
        if (!welcomed) {
            shakeHands(new BitReader(ByteBufUtil.getBytes(message)));
            return;
        }
        heardBytes += message.readableBytes();
        if (heardBytes - acknowledgedBytes >= Protocol.ACK_EVERY_BYTES) {
            acknowledgedBytes = heardBytes;
            acknowledgementsDue.add(heardBytes);
        }
    }

    private void shakeHands(BitReader in) {
        Section section = Section.read(in);
        switch (section) {
            case SCHEMA -> {
                Schema schema = Terms.read(in).schema();
                vocabulary = Vocabulary.of(game.types(), schema);
                link.accept(Join.of("").encode(schema));
            }
            case WELCOME -> welcomed = true;
            case CLOSE -> throw Close.read(in);
            default -> throw section.unexpected();
        }
    }

    @Override
    public void frame(long nowNanos) {
        if (!welcomed) {
            return;
        }
        for (Long total; (total = acknowledgementsDue.poll()) != null; ) {
            link.accept(Section.ACK.start().uint(total).toBytes());
        }
        BitWriter batch = new BitWriter();
        Object input = inputAt.apply(nowNanos);
        if (input != null && !input.equals(lastInput)) {
            lastInput = input;
            write(input, requireNonNull(vocabulary), batch);
        }
        clock.pingIfDue(batch, nowNanos);
        if (batch.byteLength() > 0) {
            link.accept(batch.toBytes());
        }
    }

    private static void write(Object input, Vocabulary words, BitWriter batch) {
        MessageTable.Row type = words.inputs().of(input.getClass());
        Object value = requireNonNull(type.value()).encode(input);
        new Seen(0, 0).write(type.write(Section.INPUT.start(batch), value), words);
    }

    @Override
    public boolean joined() {
        return welcomed;
    }
}
