package dev.sameworld.testkit;

import static dev.sameworld.testkit.Edge.require;

import dev.sameworld.Game;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.type.BoolType;
import dev.sameworld.internal.type.EnumType;
import dev.sameworld.internal.type.RecordType;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** The limits on a game's types and their values: a game and its peers must draw each line in the same place. */
@Tag("edges")
class SchemaEdgesTest {
    record Tags(Set<Integer> all) {}

    record Prices(Map<Integer, Integer> all) {}

    /** Two chars, and one code point. */
    private static final String LETTER = "\uD835\uDC00";

    private static final Game GAME = Field.game()
            .command(Tags.class, (tx, player, tags) -> {})
            .command(Prices.class, (tx, player, prices) -> {})
            .component(Tags.class)
            .component(Prices.class)
            .build();

    private static List<String> names(int count) {
        return IntStream.range(0, count).mapToObj(i -> "n" + i).toList();
    }

    private static Type record(List<String> names, Type type) {
        return new RecordType(names.stream()
                .map(name -> new RecordType.Field(name, false, type))
                .toList());
    }

    private static Map<String, Type> event(Type type) {
        return Map.of("Big", type);
    }

    private static void buildAndJoin(Map<String, Type> events) {
        Game plain = Game.named("big").build();
        Game game = GameDefinition.of(plain)
                .with(declared -> events.forEach((name, type) -> declared.events.add(ValueType.dynamic(name, type))));
        TestRoom.of(game).join("ann", Link.PERFECT, plain);
    }

    private static void hear(Map<String, Type> events) {
        List<Schema.Message> all = events.entrySet().stream()
                .map(event -> new Schema.Message(event.getKey(), 0, event.getValue(), null))
                .toList();
        BitWriter out = new BitWriter();
        new Schema("big", 20, 1, List.of(), List.of(), List.of(), List.of(), all, List.of(), null, null, List.of())
                .write(out);
        Schema.read(new BitReader(out.toBytes()));
    }

    private static Stream<DynamicTest> declaring(String what, int most, IntFunction<Map<String, Type>> events) {
        return Stream.of(
                Edge.at(what + " in a game", most, "no client could read", size -> buildAndJoin(events.apply(size))),
                Edge.at(what + " from a server", most, "limit of " + most, size -> hear(events.apply(size))));
    }

    @TestFactory
    Stream<DynamicTest> declarations() {
        Type flag = new BoolType();
        return Stream.of(
                        declaring("fields", 4096, count -> event(record(names(count), flag))),
                        declaring("constants", 4096, count -> event(record(names(1), new EnumType(names(count))))),
                        declaring(
                                "types",
                                4096,
                                count -> names(count).stream()
                                        .collect(Collectors.toMap(name -> name, name -> record(names(1), flag)))),
                        declaring(
                                "a name",
                                256,
                                length -> event(record(List.of("a" + LETTER.repeat(length - 2) + "a"), flag))),
                        Stream.of(Edge.at(
                                "a type's name",
                                128,
                                "it cannot name a type",
                                length -> require(ValueType.canName(LETTER.repeat(length)), "it cannot name a type"))))
                .flatMap(Function.identity());
    }

    private static Stream<DynamicTest> holding(
            Class<?> type, Function<Stream<Integer>, Object> make, ObjIntConsumer<BitWriter> item) {
        return Stream.of(
                Edge.at(
                        type.getSimpleName() + " in a write",
                        65_536,
                        "limit of 65536",
                        items -> TestRoom.of(GAME)
                                .spawn(make.apply(IntStream.range(0, items).boxed()))),
                Edge.at(type.getSimpleName() + " from a peer", 65_536, "too-large: a count of items", items -> {
                    TestRoom room = TestRoom.of(GAME);
                    BarePlayer ann = new BarePlayer(room, "ann");
                    BitWriter command = ann.command(type).uint(items);
                    IntStream.range(0, items).forEach(i -> item.accept(command, i));
                    ann.send(command);
                    room.tick(2);
                    ann.requireConnected();
                }));
    }

    @TestFactory
    Stream<DynamicTest> setsAndMaps() {
        return Stream.concat(
                holding(Tags.class, keys -> new Tags(keys.collect(Collectors.toSet())), BitWriter::sint),
                holding(
                        Prices.class,
                        keys -> new Prices(keys.collect(Collectors.toMap(key -> key, key -> 0))),
                        (out, key) -> out.sint(key).sint(0)));
    }
}
