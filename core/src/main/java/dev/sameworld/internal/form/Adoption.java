package dev.sameworld.internal.form;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.type.EnumType;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.SequenceType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a game's value out of one that an older version saved, given as {@link DynamicForms} has it. */
public final class Adoption {
    /** Hears of each field that is not where it was, by its path. */
    public interface Notes {
        void added(String path);

        void renamed(String path, String formerName);

        void dropped(String path);
    }

    private final Notes notes;
    private final boolean mayRound;

    /** A migration's own arithmetic may be rounded to fit a float. What was saved never is. */
    public Adoption(Notes notes, boolean mayRound) {
        this.notes = notes;
        this.mayRound = mayRound;
    }

    /** Throws {@link FieldError} if the value cannot be kept as it is. The result has yet to be frozen. */
    public Object adopt(Form form, @Nullable Object value, String path) {
        if (form instanceof SequenceForm sequence) {
            return sequence(sequence, value, path);
        } else if (value instanceof Optional<?> optional && optional.isPresent()) {
            return adopt(form, optional.get(), path);
        } else if (form instanceof RecordForm record && value instanceof Map<?, ?> fields) {
            return record(record, fields, path);
        } else if (form instanceof IntegerForm integer && value instanceof Number number) {
            long whole = number.longValue();
            if (same(number, whole)
                    && whole >= integer.type().min()
                    && whole <= integer.type().max()) {
                return integer.box().apply(whole);
            }
        } else if ((form instanceof RealForm || form instanceof AngleForm) && value instanceof Number number) {
            Object real = RealForm.box(
                    form instanceof RealForm plain ? plain.javaClass() : ((AngleForm) form).javaClass(),
                    number.doubleValue());
            if (mayRound || same(number, (Number) real)) {
                return real;
            }
        } else if (form.type() instanceof EnumType choice) {
            long index = choice.constants()
                    .indexOf(value instanceof Enum<?> constant ? constant.name() : String.valueOf(value));
            if (index >= 0) {
                return form.mapper(choice).fromWire(index);
            }
        } else if (form instanceof PlainForm plain && plain.javaClass().isInstance(value)) {
            return requireNonNull(value);
        }
        throw misfit(form, value);
    }

    private static boolean same(Number left, Number right) {
        return Double.isFinite(left.doubleValue())
                && Double.isFinite(right.doubleValue())
                && exactly(left).compareTo(exactly(right)) == 0;
    }

    private static BigDecimal exactly(Number number) {
        return number instanceof Long ? BigDecimal.valueOf(number.longValue()) : new BigDecimal(number.doubleValue());
    }

    private static FieldError misfit(Form form, @Nullable Object value) {
        String shown =
                value instanceof Map || value instanceof Collection ? "a record or collection" : String.valueOf(value);
        return new FieldError("was " + shown + ", which is not " + form.type().describe());
    }

    private Object record(RecordForm form, Map<?, ?> saved, String path) {
        Set<Object> unused = new LinkedHashSet<>(saved.keySet());
        Object[] values = new Object[form.fields().size()];
        for (int i = 0; i < values.length; i++) {
            RecordForm.Field field = form.fields().get(i);
            String fieldPath = path + "." + field.name();
            String source = saved.containsKey(field.name())
                    ? field.name()
                    : field.formerly().stream()
                            .filter(saved::containsKey)
                            .findFirst()
                            .orElse(null);
            try {
                if (source == null) {
                    notes.added(fieldPath);
                    values[i] = field.form()
                            .mapper(field.form().type())
                            .fromWire(field.form().type().defaultValue());
                } else {
                    if (!source.equals(field.name())) {
                        notes.renamed(fieldPath, source);
                    }
                    unused.remove(source);
                    values[i] = adopt(field.form(), saved.get(source), fieldPath);
                }
            } catch (FieldError e) {
                throw e.inField(field.name());
            }
        }
        unused.forEach(name -> notes.dropped(path + "." + name));
        return form.construct(values);
    }

    private Object sequence(SequenceForm form, @Nullable Object value, String path) {
        SequenceType.Kind kind = form.type().kind();
        Object given = value instanceof Optional<?> optional ? optional.orElse(null) : value;
        List<Object> items = new ArrayList<>();
        if (kind == SequenceType.Kind.OPTIONAL) {
            return given == null ? Optional.empty() : Optional.of(adopt(form.item(), given, path));
        } else if (kind == SequenceType.Kind.MAP && given instanceof Map<?, ?> map) {
            map.forEach((key, item) -> items.add(adopt(form.item(), Map.of("key", key, "value", item), path)));
        } else if (kind != SequenceType.Kind.MAP && given instanceof Collection<?> collection) {
            collection.forEach(item -> items.add(adopt(form.item(), item, path)));
        } else {
            throw misfit(form, value);
        }
        Object collected = form.collect(items);
        if (form.items(collected).size() < items.size()) {
            throw new FieldError(
                    "has items that would become one in " + form.type().describe());
        }
        return collected;
    }
}
