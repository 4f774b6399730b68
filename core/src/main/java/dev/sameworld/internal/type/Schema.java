package dev.sameworld.internal.type;

import dev.sameworld.internal.grid.GridShape;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a server tells a joiner about its game: everything needed to read and write the rest of the session. */
public record Schema(
        String game,
        int tickRate,
        int sendEvery,
        List<Component> components,
        List<String> location,
        List<Message> commands,
        List<Message> inputs,
        List<Message> events,
        List<Message> refusals,
        @Nullable Type options,
        @Nullable Type joinOptions,
        List<GridShape> grids) {

    public record Component(String name, int flags, int period, Leaves leaves) {
        public static final int SMOOTHED = 1;
        public static final int REWINDABLE = 2;
        public static final int WRITTEN = 4;
        public static final int SPAWNED = 8;
        public static final int SPAWNED_BY_HOST = 16;
        public static final int GIVEN = 32;
        public static final int KIND = 64;
        public static final int EDITABLE = 128;

        public Component(String name, int flags, int period, Type type) {
            this(name, flags, period, new Leaves(type));
        }

        public Type type() {
            return leaves.whole;
        }

        public boolean editable() {
            return (flags & EDITABLE) != 0;
        }

        public boolean smoothed() {
            return (flags & SMOOTHED) != 0;
        }
    }

    /** A command, input, event or refusal. Only a command can have a result. */
    public record Message(
            String name, int flags, Type type, @Nullable Type result) {
        public static final int PREDICTED = 1;
        public static final int FROM_OWNERS = 2;

        public boolean predicted() {
            return (flags & PREDICTED) != 0;
        }
    }

    /** Whether clients may spawn, in a prediction or as owners. */
    public boolean grantsIds() {
        return predicts() || any(Component.SPAWNED | Component.SPAWNED_BY_HOST);
    }

    public boolean editable() {
        return any(Component.EDITABLE);
    }

    public boolean letsOwnersWrite() {
        return any(Component.WRITTEN | Component.KIND);
    }

    private boolean any(int flags) {
        return components.stream().anyMatch(component -> (component.flags() & flags) != 0);
    }

    public boolean predicts() {
        return Stream.concat(commands.stream(), inputs.stream()).anyMatch(Message::predicted);
    }

    public boolean rewinds() {
        return any(Component.REWINDABLE);
    }

    public void write(BitWriter out) {
        out.text(game).uint(tickRate).uint(sendEvery);
        out.list(
                components,
                each -> TypeCodec.write(
                        out.text(each.name()).octet(each.flags()).uint(each.period()), each.type()));
        out.list(location, out::text);
        out.list(commands, each -> {
            writeMessage(out, each);
            writeOptional(out, each.result());
        });
        for (List<Message> messages : List.of(inputs, events, refusals)) {
            out.list(messages, each -> writeMessage(out, each));
        }
        writeOptional(out, options);
        writeOptional(out, joinOptions);
        grids.forEach(grid -> grid.write(out));
    }

    public static Schema read(BitReader in) {
        return new Schema(
                TypeCodec.name(in),
                (int) in.uint(1, Protocol.MAX_TICK_RATE, "the tick rate"),
                readTicks(in),
                readAll(in, () -> readComponent(in), Component::name),
                in.list(4, "a location's names", () -> TypeCodec.name(in)),
                readMessages(in, true),
                readMessages(in, false),
                readMessages(in, false),
                readMessages(in, false),
                readOptional(in),
                readOptional(in),
                readGrids(in));
    }

    private static List<GridShape> readGrids(BitReader in) {
        List<GridShape> grids = new ArrayList<>();
        while (in.hasMore() && grids.size() < GridShape.MOST_GRIDS) {
            grids.add(GridShape.read(in, grids.size()));
        }
        return grids;
    }

    private static int readTicks(BitReader in) {
        return (int) in.uint(1, Integer.MAX_VALUE, "a period");
    }

    private static Component readComponent(BitReader in) {
        return new Component(TypeCodec.name(in), in.octet(), readTicks(in), TypeCodec.read(in));
    }

    private static void writeMessage(BitWriter out, Message message) {
        TypeCodec.write(out.text(message.name()).octet(message.flags()), message.type());
    }

    private static List<Message> readMessages(BitReader in, boolean withResults) {
        return readAll(
                in,
                () -> new Message(
                        TypeCodec.name(in), in.octet(), TypeCodec.read(in), withResults ? readOptional(in) : null),
                Message::name);
    }

    private static <T> List<T> readAll(BitReader in, Supplier<T> readOne, Function<T, String> nameOf) {
        List<T> all = in.list(Protocol.MAX_DECLARATIONS, "a count of types", readOne);
        if (all.stream().map(nameOf).distinct().count() < all.size()) {
            throw BitReader.malformed("two types of one sort have the same name");
        }
        return all;
    }

    private static void writeOptional(BitWriter out, @Nullable Type type) {
        out.flag(type != null);
        if (type != null) {
            TypeCodec.write(out, type);
        }
    }

    private static @Nullable Type readOptional(BitReader in) {
        return in.flag() ? TypeCodec.read(in) : null;
    }
}
