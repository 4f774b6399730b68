package dev.sameworld.cli.saves.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.internal.form.DynamicForms;
import dev.sameworld.internal.save.Catalog;
import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.SaveImage;
import dev.sameworld.internal.save.Store.RoomKey;
import dev.sameworld.internal.type.AngleType;
import dev.sameworld.internal.type.BoolType;
import dev.sameworld.internal.type.BytesType;
import dev.sameworld.internal.type.EnumType;
import dev.sameworld.internal.type.IntegerType;
import dev.sameworld.internal.type.RealType;
import dev.sameworld.internal.type.RecordType;
import dev.sameworld.internal.type.ReferenceType;
import dev.sameworld.internal.type.SequenceType;
import dev.sameworld.internal.type.TextType;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.wire.Protocol;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportTest {
    private static final String SAMPLE = """
            {"format": 1, "game": "g", "room": "café", "groups": {"": {"migration": 0,
            "types": {"P": {"type": "record", "fields": {"x": "float", "n": {"type": "int", "max": 9},
              "tags": {"type": "set", "maxLength": 3, "of": {"type": "enum", "constants": ["A", "B"]}}}}},
            "values": {"17": {"P": {"x": -0.0, "n": 3, "tags": ["A", "B"]}}}}}}
            """;

    private static Export read(byte[] json) throws IOException {
        return Export.read(new ByteArrayInputStream(json));
    }

    @Property(tries = 500)
    void roundTripLosesNothing(@ForAll("exports") Export export) throws IOException {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        new Export(export.room(), SaveImage.read(export.image().toRows())).write(json);

        assertThat(read(json.toByteArray())).isEqualTo(export);
    }

    @Provide
    Arbitrary<Export> exports() {
        return Combinators.combine(types(3), texts(), Arbitraries.longs().between(0, Protocol.MAX_SAFE_INTEGER))
                .flatAs((type, name, id) -> values(type).list().ofSize(3).map(values -> {
                    SaveImage image = SaveImage.empty();
                    image.catalogs().put(Row.WORLD, new Catalog(2, Map.of("types", type, "Unused", new BoolType())));
                    image.catalogs().put("own " + name, new Catalog(1, Map.of("Old", type)));
                    image.values().put(new Row.Key(Row.WORLD, id, "types"), values.get(0));
                    image.values().put(new Row.Key("shared " + name, 0, "types"), values.get(1));
                    image.values().put(new Row.Key("own " + name, id, "Old"), values.get(2));
                    return new Export(new RoomKey("game", name), image);
                }));
    }

    private static Arbitrary<String> texts() {
        return Arbitraries.of("a", "\"", "\\", "\0", "\n", "\u007f", "\u2028", "é", "🌍", "//", "1")
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
    }

    private static Arbitrary<Type> types(int depth) {
        Arbitrary<Type> plain = Arbitraries.of(
                new BoolType(),
                new IntegerType(true, Long.MIN_VALUE, Long.MAX_VALUE),
                new IntegerType(false, -5, Integer.MAX_VALUE),
                new RealType(true, 0, -Double.MAX_VALUE, Double.MAX_VALUE),
                new RealType(false, 0, -Float.MAX_VALUE, Float.MAX_VALUE),
                new RealType(false, 0, -0.1f, 0.35f),
                new RealType(false, 0.01, -9, 9),
                new AngleType(256, 360),
                new EnumType(List.of("B", "A")),
                new TextType(9),
                new BytesType(Integer.MAX_VALUE),
                new ReferenceType(true),
                new ReferenceType(false));
        if (depth == 0) {
            return plain;
        }
        Arbitrary<Type> inner = types(depth - 1);
        Arbitrary<Type> keys = inner.filter(type -> !DynamicForms.of(type).rounds());
        return Arbitraries.oneOf(
                plain,
                plain.map(item -> new SequenceType(SequenceType.Kind.OPTIONAL, 1, item)),
                inner.map(item -> new SequenceType(SequenceType.Kind.LIST, 3, item)),
                keys.map(item -> new SequenceType(SequenceType.Kind.SET, Integer.MAX_VALUE, item)),
                Combinators.combine(keys, inner)
                        .as((key, value) -> new SequenceType(SequenceType.Kind.MAP, 3, SequenceType.entry(key, value))),
                Combinators.combine(inner, inner)
                        .as((z, a) -> new RecordType(List.of(
                                new RecordType.Field("z", false, z),
                                new RecordType.Field("type", false, a),
                                new RecordType.Field("jump", true, new BoolType())))));
    }

    private static Arbitrary<Object> values(Type type) {
        if (type instanceof RecordType record) {
            return Combinators.combine(record.fields().stream()
                            .map(field -> values(field.type()))
                            .toList())
                    .as(fields -> fields);
        } else if (type instanceof SequenceType sequence) {
            return values(sequence.item())
                    .list()
                    .ofMaxSize(Math.min(3, sequence.maxItems()))
                    .map(items -> sequence.sorted() ? sorted(sequence, items) : items);
        } else if (type instanceof RealType real && !real.stepped()) {
            Arbitrary<Double> any = Arbitraries.randomValue(random ->
                    real.wide() ? Double.longBitsToDouble(random.nextLong()) : Float.intBitsToFloat(random.nextInt()));
            return Arbitraries.oneOf(any, Arbitraries.of(-0.0, real.min(), real.max(), Double.MIN_VALUE, (double)
                            Float.intBitsToFloat(0x15ae43fd)))
                    .filter(number -> number >= real.min() && number <= real.max())
                    .map(real::toWire);
        } else if (type instanceof IntegerType integer) {
            return Arbitraries.longs().between(integer.min(), integer.max()).asGeneric();
        } else if (type instanceof ReferenceType reference) {
            return Arbitraries.longs()
                    .between(0, Protocol.MAX_SAFE_INTEGER)
                    .map(id -> reference.player() ? new Player(id) : new Entity(id));
        } else if (type instanceof BytesType) {
            return Arbitraries.bytes().array(byte[].class).ofMaxSize(5).map(Bytes::copyOf);
        } else if (type instanceof TextType) {
            return texts().asGeneric();
        }
        return type instanceof BoolType ? Arbitraries.of(true, false) : Arbitraries.of(0L, 1L);
    }

    private static List<Object> sorted(SequenceType type, List<Object> items) {
        Set<Object> distinct = new TreeSet<>(type::compareKeys);
        distinct.addAll(items);
        return List.copyOf(distinct);
    }

    @Test
    void editorsHabitsChangeNothing() throws IOException {
        Export plain = read(SAMPLE.getBytes(UTF_8));
        String edited = "\ufeff// mine\r\n"
                + SAMPLE.replace("[\"A\", \"B\"]}}}}}}", "[\"B\", \"A\",]}}}}}}")
                        .replace("\"n\": 3", "\"n\": 3.0");

        for (String encoding : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
            assertThat(read(edited.getBytes(Charset.forName(encoding)))).isEqualTo(plain);
        }
        assertThatThrownBy(() -> read(SAMPLE.getBytes(ISO_8859_1))).hasMessageContainingAll("line 1", "not UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "n": 3      | "n": 10         | .groups[""].values.17.P.n is 10, but must be an int from
            "n": 3      | "n": 1.5        | .P.n is 1.5, but must be a whole number
            "n": 3      | "m": 3          | .P.n is missing from among [x, m, tags]
            "n": 3      | "n": 3, "m": 3  | .P.m is not expected
            "n": 3      | "n": 3, "n": 4  | line 4, column
            -0.0        | 1e39            | .P.x is 1.0E39, but must be a float
            "tags": ["A" | "tags": ["C"   | .P.tags[0] is "C", but must be one of A, B
            "tags": ["A" | "tags": ["B"   | .P.tags repeats the key of "B"
            "17"        | "017"           | .values.017 is not an id
            "17": {"P"  | "17": {"Q"      | .values.17.Q is not among the types
            "float"     | "real"          | .types.P.fields.x is "real", but must be one of boolean
            "format": 1 | "format": 2     | .format is not 1
            {"": {      | {"a": {         | .groups lacks the world
            café        | \\ud800          | .room has half of a surrogate pair
            }}}}}}      | }}}}}}}         | line 4, column
            """)
    void mistakeIsNamedWithItsPlace(String right, String wrong, String said) {
        assertThatThrownBy(() -> read(SAMPLE.replace(right, wrong).getBytes(UTF_8)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(said);
    }
}
