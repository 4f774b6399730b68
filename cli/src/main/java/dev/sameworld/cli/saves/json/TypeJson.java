package dev.sameworld.cli.saves.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A type is its kind's name, or an object with that name and whatever differs from the kind's defaults. */
final class TypeJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final String KINDS = "one of boolean, int, long, float, double, angle, enum, string, bytes, entity, "
            + "player, optional, list, set, map, record";

    private TypeJson() {}

    static JsonNode write(Type type) {
        ObjectNode json = NODES.objectNode();
        if (type instanceof IntegerType integer) {
            json.put("type", integer.wide() ? "long" : "int");
            long largest = largestInteger(integer.wide());
            putUnless(json, "min", Scalars.ofLong(integer.min()), Scalars.ofLong(~largest));
            putUnless(json, "max", Scalars.ofLong(integer.max()), Scalars.ofLong(largest));
        } else if (type instanceof RealType real) {
            json.put("type", real.wide() ? "double" : "float");
            putUnless(json, "step", NODES.numberNode(real.step()), NODES.numberNode(0.0));
            putUnless(json, "min", NODES.numberNode(real.min()), NODES.numberNode(-largestReal(real.wide())));
            putUnless(json, "max", NODES.numberNode(real.max()), NODES.numberNode(largestReal(real.wide())));
        } else if (type instanceof AngleType angle) {
            json.put("type", "angle").put("steps", angle.steps()).put("turn", angle.turn());
        } else if (type instanceof EnumType choice) {
            choice.constants().forEach(json.put("type", "enum").putArray("constants")::add);
        } else if (type instanceof TextType text) {
            putLength(json.put("type", "string"), text.maxCodePoints());
        } else if (type instanceof BytesType bytes) {
            putLength(json.put("type", "bytes"), bytes.maxBytes());
        } else if (type instanceof ReferenceType reference) {
            json.put("type", reference.player() ? "player" : "entity");
        } else if (type instanceof SequenceType sequence) {
            writeSequence(json, sequence);
        } else if (type instanceof RecordType record) {
            writeRecord(json, record);
        } else {
            json.put("type", "boolean");
        }
        return json.size() == 1 ? json.get("type") : json;
    }

    private static void writeSequence(ObjectNode json, SequenceType type) {
        json.put("type", type.kind().name().toLowerCase(Locale.ROOT));
        if (type.kind() != SequenceType.Kind.OPTIONAL) {
            putLength(json, type.maxItems());
        }
        if (type.kind() == SequenceType.Kind.MAP) {
            ((RecordType) type.item()).fields().forEach(field -> json.set(field.name(), write(field.type())));
        } else {
            json.set("of", write(type.item()));
        }
    }

    private static void writeRecord(ObjectNode json, RecordType type) {
        ObjectNode fields = json.put("type", "record").putObject("fields");
        for (RecordType.Field field : type.fields()) {
            fields.set(field.name(), write(field.type()));
            if (field.button()) {
                json.withArrayProperty("buttons").add(field.name());
            }
        }
    }

    private static void putLength(ObjectNode json, int length) {
        putUnless(json, "maxLength", NODES.numberNode(length), NODES.numberNode(Integer.MAX_VALUE));
    }

    private static void putUnless(ObjectNode json, String name, JsonNode value, JsonNode usual) {
        if (!value.equals(usual)) {
            json.set(name, value);
        }
    }

    static Type read(JsonNode json) {
        return Members.read(json.isTextual() ? NODES.objectNode().set("type", json) : json, TypeJson::ofMembers);
    }

    private static Type ofMembers(Members json) {
        String kind = json.required("type", Scalars::toText);
        return switch (kind) {
            case "boolean" -> new BoolType();
            case "int", "long" -> integer(json, kind.equals("long"));
            case "float", "double" -> real(json, kind.equals("double"));
            case "angle" ->
                new AngleType(json.required("steps", Scalars::toCount), json.required("turn", Scalars::toDouble));
            case "enum" -> new EnumType(json.required("constants", names -> Members.items(names, Scalars::toText)));
            case "string" -> new TextType(length(json));
            case "bytes" -> new BytesType(length(json));
            case "entity", "player" -> new ReferenceType(kind.equals("player"));
            case "optional" -> new SequenceType(SequenceType.Kind.OPTIONAL, 1, json.required("of", TypeJson::read));
            case "list" -> new SequenceType(SequenceType.Kind.LIST, length(json), json.required("of", TypeJson::read));
            case "set" -> new SequenceType(SequenceType.Kind.SET, length(json), json.required("of", TypeJson::read));
            case "map" ->
                new SequenceType(
                        SequenceType.Kind.MAP,
                        length(json),
                        SequenceType.entry(
                                json.required("key", TypeJson::read), json.required("value", TypeJson::read)));
            case "record" -> record(json);
            default -> throw Members.mismatch(NODES.textNode(kind), KINDS);
        };
    }

    private static Type integer(Members json, boolean wide) {
        return new IntegerType(
                wide,
                json.optional("min", Scalars::toLong).orElse(~largestInteger(wide)),
                json.optional("max", Scalars::toLong).orElse(largestInteger(wide)));
    }

    private static Type real(Members json, boolean wide) {
        return new RealType(
                wide,
                json.optional("step", Scalars::toDouble).orElse(0.0),
                json.optional("min", Scalars::toDouble).orElse(-largestReal(wide)),
                json.optional("max", Scalars::toDouble).orElse(largestReal(wide)));
    }

    private static Type record(Members json) {
        List<String> buttons = json.optional("buttons", names -> Members.items(names, Scalars::toText))
                .orElse(List.of());
        return json.required("fields", given -> {
            List<RecordType.Field> fields = new ArrayList<>();
            Members.each(
                    given,
                    (name, type) ->
                            fields.add(new RecordType.Field(Scalars.whole(name), buttons.contains(name), read(type))));
            return new RecordType(fields);
        });
    }

    private static int length(Members json) {
        return json.optional("maxLength", Scalars::toCount).orElse(Integer.MAX_VALUE);
    }

    private static long largestInteger(boolean wide) {
        return wide ? Long.MAX_VALUE : Integer.MAX_VALUE;
    }

    private static double largestReal(boolean wide) {
        return wide ? Double.MAX_VALUE : Float.MAX_VALUE;
    }
}
