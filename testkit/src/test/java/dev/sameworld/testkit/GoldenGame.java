package dev.sameworld.testkit;

import dev.sameworld.Angle;
import dev.sameworld.Button;
import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.Range;
import dev.sameworld.Refusal;
import dev.sameworld.Request;
import dev.sameworld.Step;
import dev.sameworld.World;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The game that the golden sessions are of. Its values are whole steps, so that clients must get them exactly. */
final class GoldenGame {
    enum Suit {
        CLUBS,
        HEARTS,
        SPADES
    }

    record Spot(
            @Step(0.01) double x,
            @Step(0.25) float y,
            @Angle(steps = 8, degrees = true) double heading) {}

    record Tide(@Step(0.5) double level) {}

    record Card(Suit suit, @Range(min = 1, max = 13) int rank) {}

    record Marker() {}

    record Sample(
            boolean flag,
            int number,
            long large,
            float single,
            double exact,
            String text,
            Bytes bytes,
            Entity entity,
            Player player,
            Optional<Card> maybe,
            List<Card> hand,
            Set<String> tags,
            Map<Integer, List<Suit>> piles,
            Spot nested) {}

    record Scroll(Bytes content) {}

    record Echo(Sample sample) implements Request<Sample> {}

    record Play(Card card) {}

    record Steer(@Range(min = -1, max = 1) int turn, @Button boolean fire) {}

    static final Sample FIRST = new Sample(
            false,
            Integer.MIN_VALUE,
            Long.MAX_VALUE,
            0.1f,
            -1e-300,
            "\uFEFFé😀",
            Bytes.copyOf(new byte[] {0, 1, 2, -1}),
            new Entity((1L << 53) - 1),
            Player.NONE,
            Optional.empty(),
            List.of(
                    new Card(Suit.CLUBS, 1),
                    new Card(Suit.HEARTS, 2),
                    new Card(Suit.SPADES, 3),
                    new Card(Suit.CLUBS, 4)),
            new TreeSet<>(Set.of("a", "c")),
            new TreeMap<>(Map.of(-1, List.of(), 2, List.of(Suit.SPADES))),
            new Spot(-0.35, 0.25f, 315));

    static final Sample SECOND = new Sample(
            true,
            Integer.MAX_VALUE,
            Long.MIN_VALUE,
            -3e38f,
            Math.PI,
            "",
            Bytes.copyOf(new byte[] {0, 9, 9, 9, -1}),
            Entity.NONE,
            new Player(300),
            Optional.of(new Card(Suit.SPADES, 13)),
            List.of(
                    new Card(Suit.HEARTS, 2),
                    new Card(Suit.SPADES, 9),
                    new Card(Suit.CLUBS, 4),
                    new Card(Suit.HEARTS, 5)),
            new TreeSet<>(Set.of("b", "c")),
            new TreeMap<>(Map.of(2, List.of(Suit.SPADES, Suit.CLUBS), 7, List.of(Suit.HEARTS))),
            new Spot(1e9, -8, 45));

    static final List<Object> MESSAGES =
            List.of(new Echo(FIRST), new Echo(SECOND), new Play(new Card(Suit.HEARTS, 12)), new Steer(-1, true));

    static final List<Class<?>> COMPONENTS = List.of(Spot.class, Tide.class, Marker.class, Sample.class, Scroll.class);

    static final Game GAME = Game.named("golden")
            .tickRate(40)
            .sendRate(20)
            .component(Spot.class, c -> c.location().smoothed())
            .component(Tide.class, c -> c.sendRate(5))
            .component(Marker.class)
            .component(Sample.class)
            .component(Scroll.class)
            .event(Card.class)
            .event(Scroll.class)
            .refusal(Card.class)
            .input(Steer.class)
            .request(Echo.class, Sample.class, (tx, player, echo) -> echo.sample())
            .command(Play.class, (tx, player, play) -> {
                throw new Refusal("not your turn", play.card());
            })
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Spot(0, 0, 0)))
            .build();

    private GoldenGame() {}

    /** Writes a value as golden/README.md says, with nothing of the engine's own codec. */
    static Object plain(Object value) {
        if (value instanceof Entity entity) {
            return entity.id();
        } else if (value instanceof Player player) {
            return player.id();
        } else if (value instanceof Long || value instanceof Enum<?>) {
            return value.toString();
        } else if (value instanceof Float number) {
            return number.doubleValue();
        } else if (value instanceof Bytes bytes) {
            return HexFormat.of().formatHex(bytes.toArray());
        } else if (value instanceof Optional<?> optional) {
            return optional.map(GoldenGame::plain).orElse(null);
        } else if (value instanceof Collection<?> items) {
            return items.stream().map(GoldenGame::plain).toList();
        } else if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> plain(List.of(entry.getKey(), entry.getValue())))
                    .toList();
        }
        return value instanceof Record record ? fields(record) : value;
    }

    private static Map<String, Object> fields(Record record) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (RecordComponent field : record.getClass().getRecordComponents()) {
            try {
                fields.put(field.getName(), plain(field.getAccessor().invoke(record)));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("cannot read " + field, e);
            }
        }
        return fields;
    }

    static Map<String, Object> view(World world) {
        return view(world, COMPONENTS);
    }

    static Map<String, Object> view(World world, List<Class<?>> types) {
        Map<String, Object> entities = new LinkedHashMap<>();
        for (Entity entity : world.entities()) {
            Map<String, Object> components = new LinkedHashMap<>();
            types.forEach(type ->
                    world.find(entity, type).ifPresent(value -> components.put(type.getSimpleName(), plain(value))));
            entities.put(Long.toString(entity.id()), components);
        }
        return entities;
    }
}
