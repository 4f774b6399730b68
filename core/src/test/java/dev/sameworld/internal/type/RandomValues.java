package dev.sameworld.internal.type;

import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.internal.wire.Protocol;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Random types, and wire values of them that lean towards the edges. */
final class RandomValues {
    private final Random random;

    RandomValues(long seed) {
        this.random = new Random(seed);
    }

    @SafeVarargs
    private <T> T anyOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    Type type(int depth) {
        return switch (random.nextInt(depth == 0 ? 9 : 15)) {
            case 0 -> new BoolType();
            case 1 -> anyOf(new IntegerType(false, Integer.MIN_VALUE, Integer.MAX_VALUE), new IntegerType(false, 3, 9));
            case 2 -> new IntegerType(true, Long.MIN_VALUE, Long.MAX_VALUE);
            case 3 ->
                anyOf(
                        new RealType(false, 0, -Float.MAX_VALUE, Float.MAX_VALUE),
                        new RealType(true, 0, -Double.MAX_VALUE, Double.MAX_VALUE));
            case 4 ->
                anyOf(new RealType(true, 0.01, -Double.MAX_VALUE, Double.MAX_VALUE), new RealType(false, 0.3, -1, 1));
            case 5 -> new AngleType(anyOf(2, 7, 256, AngleType.MAX_STEPS), 360);
            case 6 -> new EnumType(List.of("A", "B", "C"));
            case 7 -> anyOf(new TextType(8), new BytesType(64));
            case 8 -> new ReferenceType(random.nextBoolean());
            case 9 -> new SequenceType(SequenceType.Kind.OPTIONAL, 1, record(depth - 1));
            case 10 -> new SequenceType(SequenceType.Kind.LIST, 300, type(depth - 1));
            case 11 -> new SequenceType(SequenceType.Kind.SET, 300, type(depth - 1));
            case 12 -> new SequenceType(SequenceType.Kind.MAP, 300, SequenceType.entry(type(0), type(depth - 1)));
            default -> record(depth - 1);
        };
    }

    RecordType record(int depth) {
        return new RecordType(IntStream.rangeClosed(0, random.nextInt(4))
                .mapToObj(i -> new RecordType.Field("f" + i, false, type(depth)))
                .toList());
    }

    private long between(long min, long max) {
        return anyOf(min, max, Math.max(min, Math.min(max, random.nextInt(9) - 4)), random.nextLong(min, max));
    }

    Object value(Type type) {
        if (type instanceof IntegerType integer) {
            return between(integer.min(), integer.max());
        } else if (type instanceof RealType real && real.stepped()) {
            return real.max() == 1 ? between(-3, 3) : between(-RealType.MAX_COUNT, RealType.MAX_COUNT);
        } else if (type instanceof RealType real) {
            return real.toWire(
                    anyOf(0.0, -0.0, real.min(), real.max(), (double) Float.MIN_VALUE, random.nextGaussian()));
        } else if (type instanceof AngleType angle) {
            return between(0, angle.steps() - 1);
        } else if (type instanceof EnumType) {
            return between(0, 2);
        } else if (type instanceof TextType) {
            return anyOf("", "a", "\uFEFFé\u0000", "😀".repeat(8), "t" + random.nextInt(99));
        } else if (type instanceof BytesType) {
            byte[] bytes = new byte[random.nextInt(65)];
            IntStream.range(0, bytes.length).forEach(i -> bytes[i] = (byte) (random.nextInt(9) / 8));
            return Bytes.copyOf(bytes);
        } else if (type instanceof ReferenceType reference) {
            long id = between(0, Protocol.MAX_SAFE_INTEGER);
            return reference.player() ? new Player(id) : new Entity(id);
        } else if (type instanceof SequenceType sequence) {
            return edit(sequence, List.of());
        } else if (type instanceof RecordType record) {
            return record.fields().stream().map(field -> value(field.type())).toList();
        }
        return random.nextBoolean();
    }

    /** A value that has much in common with the given one. */
    Object change(Type type, Object value) {
        if (type instanceof SequenceType sequence) {
            return edit(sequence, (List<?>) value);
        } else if (type instanceof RecordType record) {
            return IntStream.range(0, record.fields().size())
                    .mapToObj(i -> change(record.typeAt(i), RecordType.at(value, i)))
                    .toList();
        }
        return random.nextBoolean() ? value : value(type);
    }

    private List<Object> edit(SequenceType type, List<?> old) {
        List<Object> items = new ArrayList<>(old);
        boolean flat = !(type.item() instanceof SequenceType || type.item() instanceof RecordType);
        for (int edits = anyOf(0, 1, 2, 5, flat ? 400 : 3); edits > 0; edits--) {
            int place = random.nextInt(items.size() + 1);
            if (items.size() < type.maxItems() && (place == items.size() || random.nextBoolean())) {
                items.add(place, value(type.item()));
            } else if (place < items.size() && random.nextBoolean()) {
                items.remove(place);
            } else if (place < items.size()) {
                items.set(place, change(type.item(), items.get(place)));
            }
        }
        if (!type.sorted()) {
            return items;
        }
        Set<Object> sorted = new TreeSet<>(type::compareKeys);
        sorted.addAll(items);
        return new ArrayList<>(sorted);
    }
}
