package dev.sameworld.internal.form;

import dev.sameworld.internal.type.BytesType;
import dev.sameworld.internal.type.RealType;
import dev.sameworld.internal.type.SequenceType;
import dev.sameworld.internal.type.TextType;
import java.util.function.Function;

/** Forms with no steps, so that nothing is rounded. */
public final class ExactForms {
    private ExactForms() {}

    public static Form saved(Form form) {
        return convert(form, false, angle -> angle.javaClass() == Float.class ? Forms.FLOAT : Forms.DOUBLE);
    }

    /** Also with no limit on length, for the engine's own state, which no write has been checked against. */
    public static Form unbounded(Form form) {
        return convert(form, true, ExactForms::saved);
    }

    /** A schema does not say how wide an angle is, so each goes as a double. */
    public static Form sent(Form form) {
        return convert(form, false, angle -> new RealForm((RealType) Forms.DOUBLE.type(), angle.javaClass()));
    }

    /** Whether a form from {@link #sent} keeps as a float what travels as a double. */
    public static boolean narrows(Form sent) {
        return sent instanceof RealForm real && real.type().wide() && real.javaClass() == Float.class;
    }

    private static Form convert(Form form, boolean unbounded, Function<AngleForm, Form> angles) {
        if (form instanceof RealForm real) {
            return new RealForm(
                    new RealType(
                            real.type().wide(),
                            0,
                            real.type().min(),
                            real.type().max()),
                    real.javaClass());
        } else if (form instanceof AngleForm angle) {
            return angles.apply(angle);
        } else if (form instanceof RecordForm record) {
            return record.withFields(field -> convert(field, unbounded, angles));
        } else if (form instanceof SequenceForm sequence) {
            SequenceType type = sequence.type();
            int most = unbounded && type.kind() != SequenceType.Kind.OPTIONAL ? Integer.MAX_VALUE : type.maxItems();
            return new SequenceForm(type.kind(), most, convert(sequence.item(), unbounded, angles));
        } else if (unbounded && (form.type() instanceof TextType || form.type() instanceof BytesType)) {
            return Forms.limited(form, Integer.MAX_VALUE);
        }
        return form;
    }
}
