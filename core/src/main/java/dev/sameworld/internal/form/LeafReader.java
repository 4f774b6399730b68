package dev.sameworld.internal.form;

import dev.sameworld.internal.type.Baseline;
import dev.sameworld.internal.type.Leaves;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Takes a game's value apart into a baseline, with no wire value in between and no number boxed. */
public final class LeafReader {
    /** A number that has a count is read as it is, and anything else through its wire value. */
    private record Leaf(Type type, @Nullable ToDoubleFunction<Object> number, UnaryOperator<Object> wire) {}

    private final Leaf[] leaves;

    public LeafReader(Form form) {
        List<Leaf> found = new ArrayList<>();
        if (form instanceof RecordForm record) {
            addFields(record, null, found);
        } else {
            found.add(new Leaf(form.type(), null, form.mapper(form.type())::toWire));
        }
        leaves = found.toArray(new Leaf[0]);
    }

    /** @param inner finds the record in the whole value, unless it is the whole value */
    private static void addFields(RecordForm record, @Nullable UnaryOperator<Object> inner, List<Leaf> found) {
        for (int i = 0; i < record.fields().size(); i++) {
            int field = i;
            Form form = record.fields().get(field).form();
            UnaryOperator<Object> part = value -> record.read(inner == null ? value : inner.apply(value), field);
            if (form instanceof RecordForm nested) {
                addFields(nested, part, found);
                continue;
            }
            ToDoubleFunction<Object> number = null;
            if (form instanceof NumberForm && form.type().counting() != Type.Counting.NONE) {
                ToDoubleFunction<Object> getter = record.numberGetter(field);
                number = inner == null ? getter : value -> getter.applyAsDouble(inner.apply(value));
            }
            Mapper mapper = form.mapper(form.type());
            found.add(new Leaf(form.type(), number, value -> mapper.toWire(part.apply(value))));
        }
    }

    /** The same as {@link Baseline#atRest} makes of the frozen value's wire value. */
    public Baseline atRest(Schema.Component component, Object frozen, long tick) {
        long[] numbers = component.leaves().newNumbers();
        Object[] others = component.leaves().newOthers();
        for (int i = 0; i < leaves.length; i++) {
            Leaf leaf = leaves[i];
            if (leaf.number != null) {
                numbers[i] = leaf.type.countOf(leaf.number.applyAsDouble(frozen));
            } else {
                Leaves.spread(leaf.type, leaf.wire.apply(frozen), i, numbers, others);
            }
        }
        return new Baseline(numbers, others, tick);
    }
}
