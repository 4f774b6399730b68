package dev.sameworld.internal.form;

import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.IntegerType;
import dev.sameworld.internal.type.Type;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A byte, short, int or long. */
record IntegerForm(IntegerType type, Class<? extends Number> javaClass, LongFunction<Object> box)
        implements NumberForm {
    @Override
    public Object freeze(@Nullable Object value) {
        Number number = Form.expect(javaClass, value);
        if (number.longValue() < type.min() || number.longValue() > type.max()) {
            throw new FieldError("is " + number + ", but must be " + type.describe());
        }
        return number;
    }

    @Override
    public Mapper mapper(Type wire) {
        if (!type.equals(wire)) {
            throw mismatch(wire);
        }
        return Mapper.of(value -> ((Number) value).longValue(), value -> box.apply((Long) value));
    }
}
