package dev.sameworld.internal.form;

import dev.sameworld.internal.type.AngleType;
import dev.sameworld.internal.type.EnumType;
import dev.sameworld.internal.type.IntegerType;
import dev.sameworld.internal.type.RealType;
import dev.sameworld.internal.type.RecordType;
import dev.sameworld.internal.type.SequenceType;
import dev.sameworld.internal.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Forms for a side with no game classes. A record is a Map from field names, an enum a String, every integer a Long,
 * and every float or angle a Double.
 */
public final class DynamicForms {
    private DynamicForms() {}

    public static Form of(Type type) {
        if (type instanceof IntegerType integer) {
            return new IntegerForm(integer, Long.class, n -> n);
        } else if (type instanceof RealType real) {
            return new RealForm(real, Double.class);
        } else if (type instanceof AngleType angle) {
            return new AngleForm(angle, Double.class);
        } else if (type instanceof EnumType choice) {
            return new EnumForm(choice, choice.constants());
        } else if (type instanceof SequenceType sequence) {
            return new SequenceForm(sequence.kind(), sequence.maxItems(), itemOf(sequence));
        } else if (type instanceof RecordType record) {
            return of(record);
        }
        return new PlainForm(type, type.defaultValue().getClass(), false);
    }

    private static Form itemOf(SequenceType sequence) {
        if (sequence.kind() != SequenceType.Kind.MAP) {
            return of(sequence.item());
        }
        RecordType entry = (RecordType) sequence.item();
        return Forms.entry(of(entry.typeAt(0)), of(entry.typeAt(1)));
    }

    private static Form of(RecordType type) {
        List<RecordForm.Field> fields = new ArrayList<>();
        for (RecordType.Field field : type.fields()) {
            Form form = field.button() ? Forms.button(of(field.type())) : of(field.type());
            fields.add(field(field.name(), form, List.of()));
        }
        return record(fields);
    }

    public static RecordForm.Field field(String name, Form form, List<String> formerly) {
        return new RecordForm.Field(name, form, map -> ((Map<?, ?>) map).get(name), formerly);
    }

    /** A record that is a Map, whatever the forms of its fields. */
    public static RecordForm record(List<RecordForm.Field> fields) {
        return new RecordForm(
                Map.class,
                fields,
                values -> {
                    Map<String, Object> map = new LinkedHashMap<>();
                    for (int i = 0; i < values.length; i++) {
                        map.put(fields.get(i).name(), values[i]);
                    }
                    return Collections.unmodifiableMap(map);
                },
                false);
    }
}
