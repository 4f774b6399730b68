package dev.sameworld.fuzz;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.form.DynamicForms;
import dev.sameworld.internal.form.Mapper;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.type.RecordType;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.type.TypeCodec;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A type, then a value of it, then deltas. Whatever is read must be written and read again as the same. */
final class ValueTarget implements Target {
    @Override
    public List<byte[]> seeds() {
        Components components = GameDefinition.of(Zoo.GAME).types().components();
        ValueType sample = components.of(Zoo.Sample.class).value();
        List<Object> wires = IntStream.range(0, 4)
                .mapToObj(n -> sample.toWire(sample.freeze(Zoo.Sample.of(n))))
                .toList();
        List<byte[]> seeds = new ArrayList<>(List.of(seed(sample.type(), wires)));
        RecordType record = (RecordType) sample.type();
        for (int field = 0; field < record.fields().size(); field++) {
            int index = field;
            seeds.add(seed(
                    record.typeAt(field),
                    wires.stream().map(wire -> RecordType.at(wire, index)).toList()));
        }
        seeds.add(
                seed(components.of(Zoo.Spot.class).value().type(), List.of(List.of(1L, 2L, 3L), List.of(-9L, 2L, 0L))));
        return seeds;
    }

    private static byte[] seed(Type type, List<Object> wires) {
        BitWriter out = new BitWriter();
        TypeCodec.write(out, type);
        type.write(out, wires.get(0));
        for (int i = 1; i < wires.size(); i++) {
            type.writeDelta(out.pad(), wires.get(i - 1), wires.get(i));
        }
        return out.toBytes();
    }

    @Override
    public boolean run(byte[] input) {
        BitReader in = new BitReader(input);
        List<Object> wires = new ArrayList<>();
        Type type;
        try {
            type = TypeCodec.read(in);
            wires.add(type.read(in));
            for (in.pad(); in.hasMore() && wires.size() < 8; in.pad()) {
                wires.add(type.readDelta(in, wires.get(wires.size() - 1)));
            }
        } catch (Disconnected malformed) {
            return false;
        }
        BitReader again = new BitReader(seed(type, wires));
        requireEqual(type, TypeCodec.read(again));
        requireEqual(wires.get(0), type.read(again));
        for (int i = 1; i < wires.size(); i++) {
            again.pad();
            requireEqual(wires.get(i), type.readDelta(again, wires.get(i - 1)));
        }
        Mapper mapper = DynamicForms.of(type).mapper(type);
        wires.forEach(mapper::fromWire);
        return true;
    }

    static void requireEqual(Object read, Object readAgain) {
        if (!read.equals(readAgain)) {
            throw new IllegalStateException(read + " is written, and read again as " + readAgain);
        }
    }

    @Override
    public long baseBytes() {
        return 2 << 20;
    }
}
