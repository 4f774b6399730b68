package dev.sameworld.internal.form;

import dev.sameworld.internal.type.FieldError;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One number in a record, or in a record inside it, which is read and moved with no object made. */
public final class NumberField {
    private final NumberForm form;
    private final ToDoubleFunction<Object> getter;

    private NumberField(NumberForm form, ToDoubleFunction<Object> getter) {
        this.form = form;
        this.getter = getter;
    }

    /** The path is field names with dots between them. Throws {@link FieldError} unless it leads to a number. */
    public static NumberField of(Form whole, String path) {
        NumberField found = find(whole, path);
        if (found == null) {
            throw new FieldError("has no number named " + path);
        }
        return found;
    }

    public static NumberField of(RecordForm record, int field) {
        return new NumberField((NumberForm) record.fields().get(field).form(), record.numberGetter(field));
    }

    private static @Nullable NumberField find(Form whole, String path) {
        if (!(whole instanceof RecordForm record)) {
            return null;
        }
        int dot = path.indexOf('.');
        int index = record.type().indexOf(dot < 0 ? path : path.substring(0, dot));
        if (index < 0) {
            return null;
        }
        Form part = record.fields().get(index).form();
        if (dot < 0) {
            return part instanceof NumberForm ? of(record, index) : null;
        }
        NumberField inner = find(part, path.substring(dot + 1));
        return inner == null ? null : new NumberField(inner.form, value -> inner.read(record.read(value, index)));
    }

    public double read(Object value) {
        return getter.applyAsDouble(value);
    }

    /** This field of what {@link Form#blend} makes. */
    public double blend(Object from, Object to, double fraction) {
        return form.blendNumber(read(from), read(to), fraction);
    }

    /** This field of what {@link Form#shift} makes of a value that has the number here. */
    public double shift(double number, Object from, Object to, double fraction) {
        return form.shiftNumber(number, read(from), read(to), fraction);
    }
}
