package dev.sameworld.server.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameworld.internal.form.ExactForms;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.form.Forms;
import dev.sameworld.internal.form.RecordForm;
import dev.sameworld.internal.form.SequenceForm;
import dev.sameworld.internal.type.AngleType;
import dev.sameworld.internal.type.BytesType;
import dev.sameworld.internal.type.EnumType;
import dev.sameworld.internal.type.IntegerType;
import dev.sameworld.internal.type.RealType;
import dev.sameworld.internal.type.ReferenceType;
import dev.sameworld.internal.type.SequenceType;
import dev.sameworld.internal.type.TextType;
import dev.sameworld.internal.type.Type;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.DoubleBinaryOperator;

/** Writes a type for {@link TypeReader}, with only what differs from its kind's defaults. */
public final class TypeWriter {
    static final int USUAL_ANGLE_STEPS = 1024;

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private TypeWriter() {}

    public static JsonNode write(Form form) {
        return brief(describe(form));
    }

    public static ObjectNode fields(RecordForm record) {
        ObjectNode fields = NODES.objectNode();
        for (RecordForm.Field field : record.fields()) {
            fields.set(field.name(), brief(withNames(describe(field.form()), "formerly", field.formerly())));
        }
        return fields;
    }

    /** An empty list is left out. */
    public static ObjectNode withNames(ObjectNode json, String key, List<String> names) {
        names.forEach(name -> json.withArrayProperty(key).add(name));
        return json;
    }

    private static JsonNode brief(ObjectNode json) {
        return json.size() == 1 ? json.get("type") : json;
    }

    private static ObjectNode describe(Form form) {
        ObjectNode json = NODES.objectNode();
        Type type = form.type();
        if (type instanceof IntegerType integer) {
            integer(json, integer);
        } else if (type instanceof RealType real) {
            real(json, real);
        } else if (type instanceof AngleType angle) {
            angle(json, angle, ExactForms.saved(form).equals(Forms.DOUBLE));
        } else if (type instanceof EnumType choice) {
            withNames(json.put("type", "enum"), "constants", choice.constants());
        } else if (type instanceof TextType) {
            length(json.put("type", "string"), type, Forms.STRING);
        } else if (type instanceof BytesType) {
            length(json.put("type", "bytes"), type, Forms.BYTES);
        } else if (type instanceof ReferenceType reference) {
            json.put("type", reference.player() ? "player" : "entity");
        } else if (form instanceof SequenceForm sequence) {
            sequence(json, sequence);
        } else if (form instanceof RecordForm record) {
            json.put("type", "record").set("fields", fields(record));
        } else if (form.equals(Forms.button(form))) {
            json.put("type", "boolean").put("button", true);
        } else {
            json.put("type", "boolean");
        }
        return json;
    }

    private static void integer(ObjectNode json, IntegerType type) {
        IntegerType whole = (IntegerType) (type.wide() ? Forms.LONG : Forms.INT).type();
        json.put("type", type.wide() ? "long" : "int");
        if (type.min() != whole.min()) {
            json.set("min", Scalars.ofLong(type.min()));
        }
        if (type.max() != whole.max()) {
            json.set("max", Scalars.ofLong(type.max()));
        }
    }

    private static void real(ObjectNode json, RealType type) {
        RealType whole = (RealType) (type.wide() ? Forms.DOUBLE : Forms.FLOAT).type();
        json.put("type", type.wide() ? "double" : "float");
        if (type.stepped()) {
            json.put("step", type.step());
        }
        if (type.min() != whole.min()) {
            json.put("min", type.wide() ? type.min() : asDeclared(type.min(), Math::min));
        }
        if (type.max() != whole.max()) {
            json.put("max", type.wide() ? type.max() : asDeclared(type.max(), Math::max));
        }
    }

    /** A float's range is widened to take in the nearest float, and will be again when it is read. */
    private static double asDeclared(double bound, DoubleBinaryOperator widen) {
        double brief = Double.parseDouble(Float.toString((float) bound));
        return widen.applyAsDouble(brief, (float) brief) == bound ? brief : bound;
    }

    private static void angle(ObjectNode json, AngleType type, boolean wide) {
        json.put("type", "angle");
        if (type.steps() != USUAL_ANGLE_STEPS) {
            json.put("steps", type.steps());
        }
        if (type.turn() == 360) {
            json.put("degrees", true);
        }
        if (wide) {
            json.put("wide", true);
        }
    }

    private static void sequence(ObjectNode json, SequenceForm form) {
        SequenceType type = form.type();
        length(json.put("type", type.kind().name().toLowerCase(Locale.ROOT)), type, Forms.list(Forms.BOOLEAN));
        if (type.kind() == SequenceType.Kind.MAP) {
            json.setAll(fields((RecordForm) form.item()));
        } else {
            json.set("of", write(form.item()));
        }
    }

    private static void length(ObjectNode json, Type type, Form usual) {
        if (!lengthOf(type).equals(lengthOf(usual.type()))) {
            lengthOf(type).ifPresent(length -> json.put("maxLength", length));
        }
    }

    /** Empty for a type that can have no limit on its length. */
    static OptionalInt lengthOf(Type type) {
        if (type instanceof TextType text) {
            return OptionalInt.of(text.maxCodePoints());
        } else if (type instanceof BytesType bytes) {
            return OptionalInt.of(bytes.maxBytes());
        }
        return type instanceof SequenceType sequence && sequence.kind() != SequenceType.Kind.OPTIONAL
                ? OptionalInt.of(sequence.maxItems())
                : OptionalInt.empty();
    }
}
