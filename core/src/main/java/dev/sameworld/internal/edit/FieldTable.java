package dev.sameworld.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.form.ExactForms;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.form.RecordForm;
import dev.sameworld.internal.game.Binding;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.type.RecordType;
import dev.sameworld.internal.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One component as edits see it: a flat list of wire values, in which a nested record's fields stand in its place. */
final class FieldTable {
    final int number;
    final ComponentType type;
    final boolean editable;
    final List<String> names = new ArrayList<>();
    final List<Type> types = new ArrayList<>();
    private final Binding binding;

    /** Those of this side's own version of the component. */
    private final List<String> localNames = new ArrayList<>();

    /** The angles that this side keeps as floats. */
    private final Set<String> narrowed = new HashSet<>();

    FieldTable(int number, ComponentType type, boolean editable, Binding binding) {
        this.number = number;
        this.type = type;
        this.editable = editable;
        this.binding = binding;
        describe(binding.wire(), "", names, types);
        describe(type.value().type(), "", localNames, new ArrayList<>());
        findNarrowed(binding.local().form(), "");
    }

    private void findNarrowed(Form form, String path) {
        if (form instanceof RecordForm record) {
            record.fields().forEach(field -> findNarrowed(field.form(), pathTo(path, field.name())));
        } else if (ExactForms.narrows(form)) {
            narrowed.add(path);
        }
    }

    private static String pathTo(String record, String field) {
        return record.isEmpty() ? field : record + "." + field;
    }

    /** A schema does not say how wide an angle is, so a client may expect the double that it wrote where a float was kept. */
    boolean matches(int field, @Nullable Object expected, @Nullable Object actual) {
        return Objects.equals(expected, actual)
                || (expected instanceof Double angle
                        && narrowed.contains(names.get(field))
                        && Objects.equals((double) angle.floatValue(), actual));
    }

    private static void describe(Type type, String path, List<String> names, List<Type> types) {
        if (type instanceof RecordType record) {
            record.fields().forEach(field -> describe(field.type(), pathTo(path, field.name()), names, types));
        } else {
            names.add(path);
            types.add(type);
        }
    }

    int size() {
        return names.size();
    }

    boolean sameFieldsAs(FieldTable other) {
        return other == this || binding.wire().equals(other.binding.wire());
    }

    /** The places of these fields and of those within them, or of all if none is named. Only what both sides have counts. */
    BitSet select(String... fields) {
        BitSet selected = new BitSet();
        for (String field : fields) {
            if (localNames.stream().noneMatch(name -> within(name, field))) {
                throw new IllegalArgumentException(
                        type.name() + " has no field named " + field + ", only " + localNames);
            }
        }
        for (int i = 0; i < size(); i++) {
            String name = names.get(i);
            selected.set(
                    i,
                    localNames.contains(name)
                            && (fields.length == 0 || Arrays.stream(fields).anyMatch(field -> within(name, field))));
        }
        return selected;
    }

    private static boolean within(String name, String field) {
        return name.equals(field) || name.startsWith(field + ".");
    }

    @Nullable
    Object[] split(Object frozen) {
        List<Object> fields = new ArrayList<>(size());
        split(binding.wire(), binding.mapper().toWire(frozen), fields);
        return fields.toArray();
    }

    private static void split(Type type, Object wire, List<Object> fields) {
        if (type instanceof RecordType record) {
            for (int i = 0; i < record.fields().size(); i++) {
                split(record.typeAt(i), RecordType.at(wire, i), fields);
            }
        } else {
            fields.add(wire);
        }
    }

    /** Runs the game's constructors, which may throw. */
    Object join(@Nullable Object[] fields) {
        return type.value()
                .freeze(binding.decode(
                        join(binding.wire(), Arrays.asList(fields).iterator())));
    }

    private static Object join(Type type, Iterator<@Nullable Object> fields) {
        if (!(type instanceof RecordType record)) {
            return requireNonNull(fields.next());
        }
        List<Object> values = new ArrayList<>(record.fields().size());
        record.fields().forEach(field -> values.add(join(field.type(), fields)));
        return values;
    }
}
