package dev.sameworld.server.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sameworld.internal.form.DynamicForms;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.form.Forms;
import dev.sameworld.internal.form.RecordForm;
import dev.sameworld.internal.type.EnumType;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.IntegerType;
import dev.sameworld.internal.type.RealType;
import dev.sameworld.internal.type.RecordType;
import dev.sameworld.internal.type.SequenceType;
import dev.sameworld.internal.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads a type: a name, or an object with that name and options. It makes the forms that a record's annotations would. */
public final class TypeReader {
    private static final List<String> BUILT_IN = List.of(
            "boolean byte short int long float double angle enum string bytes entity player optional list set map record"
                    .split(" "));

    /** A few names that each use the next twice stand for billions of fields, and all of a type is walked, sent and saved. */
    private static final int MOST_REUSED_PARTS = 100_000;

    /** Each level of a type may be reached through several names. */
    private static final int MOST_LEVELS = 4 * Type.MAX_DEPTH;

    private final Map<String, JsonNode> definitions = new LinkedHashMap<>();
    private final Map<String, Form> named = new HashMap<>();
    private final Set<String> begun = new HashSet<>();
    private int reusedParts;
    private int level;

    /** Takes the {@code types} of a file's top level, which may use each other in any order. */
    public static TypeReader withNamed(JsonNode types) {
        TypeReader reader = new TypeReader();
        Members.each(types, (name, type) -> {
            if (BUILT_IN.contains(name)) {
                throw new FieldError("has the name of a built-in type; give it another");
            }
            reader.definitions.put(name, type);
        });
        reader.definitions.keySet().forEach(reader::named);
        return reader;
    }

    public Form read(JsonNode json) {
        return read(json, this::form);
    }

    private static <T> T read(JsonNode json, Function<Members, T> reader) {
        if (!json.isTextual() && !json.isObject()) {
            throw Members.mismatch(json, "a type's name, or an object with one as \"type\"");
        }
        return Members.read(
                json.isTextual() ? JsonNodeFactory.instance.objectNode().set("type", json) : json, reader);
    }

    public RecordForm record(JsonNode json) {
        List<RecordForm.Field> fields = new ArrayList<>();
        Members.each(
                json,
                (name, type) -> fields.add(
                        read(type, field -> DynamicForms.field(Scalars.name(name), form(field), formerly(field)))));
        for (RecordForm.Field field : fields) {
            for (String former : field.formerly()) {
                if (json.has(former)) {
                    throw new FieldError("was formerly " + former + ", which is still a field; remove either")
                            .inField(field.name());
                }
            }
        }
        return DynamicForms.record(fields);
    }

    public static List<String> formerly(Members json) {
        return json.optional("formerly", Scalars::toNames).orElse(List.of());
    }

    private Form form(Members json) {
        if (++level > MOST_LEVELS) {
            throw new FieldError("nests more than " + Type.MAX_DEPTH + " deep, or through too many names");
        }
        Form form = bare(json.required("type", Scalars::toText), json);
        level--;
        Type type = form.type();
        if (type instanceof IntegerType || type instanceof RealType) {
            form = bounded(bounded(form, json, "min"), json, "max");
        }
        if (type instanceof RealType) {
            Form exact = form;
            form = json.optional("step", step -> Forms.stepped(exact, Scalars.toDouble(step)))
                    .orElse(form);
        } else if (TypeWriter.lengthOf(type).isPresent()) {
            Form unlimited = form;
            form = json.optional("maxLength", length -> Forms.limited(unlimited, Scalars.toCount(length)))
                    .orElse(form);
        } else if (type.equals(Forms.BOOLEAN.type()) && json.flag("button")) {
            form = Forms.button(form);
        }
        return form;
    }

    private Form bare(String kind, Members json) {
        return switch (kind) {
            case "boolean" -> Forms.BOOLEAN;
            case "byte" -> Forms.BYTE;
            case "short" -> Forms.SHORT;
            case "int" -> Forms.INT;
            case "long" -> Forms.LONG;
            case "float" -> Forms.FLOAT;
            case "double" -> Forms.DOUBLE;
            case "angle" ->
                Forms.angle(
                        json.flag("wide") ? Forms.DOUBLE : Forms.FLOAT,
                        json.optional("steps", Scalars::toCount).orElse(TypeWriter.USUAL_ANGLE_STEPS),
                        json.flag("degrees"));
            case "enum" -> DynamicForms.of(new EnumType(json.required("constants", Scalars::toNames)));
            case "string" -> Forms.STRING;
            case "bytes" -> Forms.BYTES;
            case "entity" -> Forms.ENTITY;
            case "player" -> Forms.PLAYER;
            case "optional" -> Forms.optional(json.required("of", this::read));
            case "list" -> Forms.list(json.required("of", this::read));
            case "set" -> Forms.set(json.required("of", this::read));
            case "map" -> Forms.map(json.required("key", this::read), json.required("value", this::read));
            case "record" -> json.required("fields", this::record);
            default -> reused(kind);
        };
    }

    /** A bound only narrows, and one that would not hold as written is a mistake. */
    private static Form bounded(Form form, Members json, String end) {
        Optional<Form> narrowed = json.optional(end, given -> {
            double bound = form.type() instanceof IntegerType integer
                    ? integerBound(given, integer)
                    : realBound(given, (RealType) form.type());
            return end.equals("min")
                    ? Forms.ranged(form, bound, Double.POSITIVE_INFINITY)
                    : Forms.ranged(form, Double.NEGATIVE_INFINITY, bound);
        });
        return narrowed.orElse(form);
    }

    private static double integerBound(JsonNode json, IntegerType type) {
        long bound = Scalars.toLong(json);
        if (bound < type.min() || bound > type.max()) {
            throw Members.mismatch(json, "from " + type.min() + " to " + type.max());
        } else if ((long) (double) bound != bound) {
            throw Members.mismatch(json, "a number that a double holds exactly, such as " + (long) (double) bound);
        }
        return (double) bound;
    }

    private static double realBound(JsonNode json, RealType type) {
        double bound = Scalars.toDouble(json);
        if (bound < type.min() || bound > type.max()) {
            throw Members.mismatch(json, type.describe());
        }
        return bound;
    }

    private Form reused(String name) {
        Form form = named(name);
        reusedParts += partsWithin(form.type());
        if (reusedParts > MOST_REUSED_PARTS) {
            throw new FieldError(
                    "takes the uses of named types past " + MOST_REUSED_PARTS + " fields in all; declare less");
        }
        return form;
    }

    private static int partsWithin(Type type) {
        if (type instanceof RecordType record) {
            return record.fields().stream()
                    .mapToInt(field -> 1 + partsWithin(field.type()))
                    .sum();
        } else if (type instanceof EnumType choice) {
            return choice.constants().size();
        }
        return type instanceof SequenceType sequence ? 1 + partsWithin(sequence.item()) : 0;
    }

    private Form named(String name) {
        JsonNode definition = definitions.get(name);
        if (definition == null) {
            List<String> known = new ArrayList<>(BUILT_IN);
            known.addAll(definitions.keySet());
            throw Members.mismatch(JsonNodeFactory.instance.textNode(name), "one of " + String.join(", ", known));
        }
        Form form = named.get(name);
        if (form != null) {
            return form;
        } else if (!begun.add(name)) {
            throw new FieldError("is a " + name + " inside another; link them by entity or by index");
        }
        try {
            form = read(definition);
        } catch (FieldError e) {
            // The mistake is in the definition, and not on the way to the place that happened to use it first.
            throw new Members.Placed(e.inField(name).inField("types"));
        }
        named.put(name, form);
        return form;
    }
}
