package dev.sameworld.internal.form;

import dev.sameworld.internal.type.BytesType;
import dev.sameworld.internal.type.RealType;
import dev.sameworld.internal.type.SequenceType;
import dev.sameworld.internal.type.TextType;

/** The forms in which values are saved. */
public final class SavedForms {
    private SavedForms() {}

    /** The same form with no steps, so that nothing is rounded. */
    public static Form exact(Form form) {
        return convert(form, false);
    }

    /** Also with no limit on length, for the engine's own state, which no write has been checked against. */
    public static Form unbounded(Form form) {
        return convert(form, true);
    }

    private static Form convert(Form form, boolean unbounded) {
        if (form instanceof RealForm real) {
            return new RealForm(
                    new RealType(
                            real.type().wide(),
                            0,
                            real.type().min(),
                            real.type().max()),
                    real.javaClass());
        } else if (form instanceof AngleForm angle) {
            return angle.javaClass() == Float.class ? Forms.FLOAT : Forms.DOUBLE;
        } else if (form instanceof RecordForm record) {
            return record.withFields(field -> convert(field, unbounded));
        } else if (form instanceof SequenceForm sequence) {
            SequenceType type = sequence.type();
            int most = unbounded && type.kind() != SequenceType.Kind.OPTIONAL ? Integer.MAX_VALUE : type.maxItems();
            return new SequenceForm(type.kind(), most, convert(sequence.item(), unbounded));
        } else if (unbounded && (form.type() instanceof TextType || form.type() instanceof BytesType)) {
            return Forms.limited(form, Integer.MAX_VALUE);
        }
        return form;
    }
}
