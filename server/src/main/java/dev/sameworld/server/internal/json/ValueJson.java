package dev.sameworld.server.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameworld.Bytes;
import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.internal.type.AngleType;
import dev.sameworld.internal.type.BoolType;
import dev.sameworld.internal.type.BytesType;
import dev.sameworld.internal.type.EnumType;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.RealType;
import dev.sameworld.internal.type.RecordType;
import dev.sameworld.internal.type.ReferenceType;
import dev.sameworld.internal.type.SequenceType;
import dev.sameworld.internal.type.TextType;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;

/** Wire values, exactly. A stepped number or an angle is its count of steps, though a room saves neither. */
public final class ValueJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private ValueJson() {}

    public static JsonNode write(Type type, Object wire) {
        if (type instanceof RecordType record) {
            ObjectNode json = NODES.objectNode();
            record.fields()
                    .forEach(field -> json.set(field.name(), write(field.type(), RecordType.at(wire, json.size()))));
            return json;
        } else if (type instanceof SequenceType sequence) {
            return writeSequence(sequence, (List<?>) wire);
        } else if (type instanceof EnumType choice) {
            return NODES.textNode(choice.constants().get(((Long) wire).intValue()));
        } else if (wire instanceof Double number) {
            return ((RealType) type).wide() ? NODES.numberNode(number) : Scalars.ofFloat(number);
        } else if (wire instanceof Long number) {
            return Scalars.ofLong(number);
        } else if (wire instanceof Boolean truth) {
            return NODES.booleanNode(truth);
        } else if (wire instanceof Entity entity) {
            return NODES.numberNode(entity.id());
        } else if (wire instanceof Player player) {
            return NODES.numberNode(player.id());
        } else if (wire instanceof Bytes bytes) {
            return NODES.textNode(Base64.getEncoder().encodeToString(bytes.toArray()));
        }
        return NODES.textNode((String) wire);
    }

    private static JsonNode writeSequence(SequenceType type, List<?> items) {
        if (type.kind() == SequenceType.Kind.OPTIONAL) {
            return items.isEmpty() ? NODES.nullNode() : write(type.item(), items.get(0));
        }
        ArrayNode array = NODES.arrayNode();
        items.forEach(item -> array.add(write(type.item(), item)));
        if (!hasTextKeys(type)) {
            return array;
        }
        ObjectNode object = NODES.objectNode();
        array.forEach(entry -> object.set(entry.get("key").textValue(), entry.get("value")));
        return object;
    }

    private static boolean hasTextKeys(SequenceType type) {
        return type.kind() == SequenceType.Kind.MAP
                && type.item() instanceof RecordType entry
                && (entry.typeAt(0) instanceof TextType || entry.typeAt(0) instanceof EnumType);
    }

    public static Object read(Type type, JsonNode json) {
        return read(type, json, false);
    }

    /** A field that is left out has its default. */
    public static Object readWithDefaults(Type type, JsonNode json) {
        return read(type, json, true);
    }

    private static Object read(Type type, JsonNode json, boolean defaults) {
        if (type instanceof RecordType record) {
            return Members.read(
                    json,
                    members -> record.fields().stream()
                            .map(field -> readField(field, members, defaults))
                            .toList());
        } else if (type instanceof SequenceType sequence) {
            return readSequence(sequence, json, defaults);
        }
        // The type's own reader knows its limits, and is what a room will use.
        BitWriter encoded = new BitWriter();
        type.write(encoded, readScalar(type, json));
        try {
            return type.read(new BitReader(encoded.pad().toBytes()));
        } catch (Disconnected e) {
            throw Members.mismatch(json, type.describe());
        }
    }

    private static Object readField(RecordType.Field field, Members json, boolean defaults) {
        Function<JsonNode, Object> reader = value -> read(field.type(), value, defaults);
        return defaults
                ? json.optional(field.name(), reader).orElseGet(field.type()::defaultValue)
                : json.required(field.name(), reader);
    }

    private static Object readScalar(Type type, JsonNode json) {
        if (type instanceof BoolType) {
            return Scalars.toBoolean(json);
        } else if (type instanceof RealType real && !real.stepped()) {
            return Scalars.toDouble(json);
        } else if (type instanceof TextType) {
            return Scalars.toText(json);
        } else if (type instanceof EnumType choice) {
            long index = choice.constants().indexOf(Scalars.toText(json));
            if (index < 0) {
                throw Members.mismatch(json, "one of " + String.join(", ", choice.constants()));
            }
            return index;
        } else if (type instanceof BytesType) {
            return bytes(json);
        }
        long number = Scalars.toLong(json);
        if (type instanceof ReferenceType reference) {
            if (number < 0 || number > Protocol.MAX_SAFE_INTEGER) {
                throw Members.mismatch(json, "the id of " + type.describe());
            }
            return reference.player() ? new Player(number) : new Entity(number);
        } else if (type instanceof AngleType && number < 0) {
            throw Members.mismatch(json, "a count of steps");
        }
        return number;
    }

    private static Bytes bytes(JsonNode json) {
        try {
            return Bytes.copyOf(Base64.getDecoder().decode(Scalars.toText(json)));
        } catch (IllegalArgumentException e) {
            throw Members.mismatch(json, "a string of base64");
        }
    }

    private static List<Object> readSequence(SequenceType type, JsonNode json, boolean defaults) {
        if (type.kind() == SequenceType.Kind.OPTIONAL) {
            return json.isNull() ? List.of() : List.of(read(type.item(), json, defaults));
        }
        List<Object> items = new ArrayList<>();
        if (hasTextKeys(type)) {
            RecordType entry = (RecordType) type.item();
            Members.each(
                    json,
                    (key, value) -> items.add(List.of(
                            read(entry.typeAt(0), NODES.textNode(key)), read(entry.typeAt(1), value, defaults))));
        } else {
            items.addAll(Members.items(json, item -> read(type.item(), item, defaults)));
        }
        if (items.size() > type.maxItems()) {
            throw new FieldError("has " + items.size() + " items, but must be " + type.describe());
        }
        if (type.sorted()) {
            items.sort(type::compareKeys);
            for (int i = 1; i < items.size(); i++) {
                if (type.compareKeys(items.get(i - 1), items.get(i)) == 0) {
                    throw new FieldError("repeats the key of " + write(type.item(), items.get(i)));
                }
            }
        }
        return items;
    }
}
