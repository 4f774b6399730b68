package dev.sameworld.internal.game;

import dev.sameworld.Place;
import dev.sameworld.internal.form.NumberField;
import dev.sameworld.internal.form.RecordForm;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.IntegerType;
import dev.sameworld.internal.type.RealType;
import dev.sameworld.internal.type.RecordType;
import dev.sameworld.internal.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads coordinates from the component that says where an entity is. */
public final class Location {
    private final ComponentType component;
    private final RecordForm form;
    private final int[] fields;
    private final NumberField[] axes;

    Location(ComponentType component, List<String> named) {
        this.component = component;
        if (!(component.value().form() instanceof RecordForm record)) {
            throw new IllegalArgumentException(component.name() + " is not a record, so it cannot be a location");
        }
        this.form = record;
        try {
            this.fields = coordinates(component.value(), named);
        } catch (FieldError e) {
            throw e.in(component.name());
        }
        this.axes = Arrays.stream(fields)
                .mapToObj(field -> NumberField.of(record, field))
                .toArray(NumberField[]::new);
    }

    /** The places of the named fields, or with no names those of the usual ones. */
    public static int[] coordinates(ValueType value, List<String> named) {
        RecordType record = (RecordType) value.type();
        List<String> usual = record.indexOf("z") < 0 ? List.of("x", "y") : List.of("x", "y", "z");
        List<String> names = named.isEmpty() ? usual : named;
        if (names.size() < 2 || names.size() > 3) {
            throw new FieldError("needs two or three fields as its location, not " + names);
        }
        return names.stream().mapToInt(name -> numberField(record, name)).toArray();
    }

    private static int numberField(RecordType record, String name) {
        int field = record.indexOf(name);
        Type type = field < 0 ? null : record.typeAt(field);
        if (!(type instanceof RealType || type instanceof IntegerType)) {
            throw new FieldError("has no number named " + name + "; give location the names of its coordinates");
        }
        return field;
    }

    public ComponentType component() {
        return component;
    }

    public Place place(String zone, Object value) {
        return new Place(zone, coordinate(value, 0), coordinate(value, 1), coordinate(value, 2));
    }

    public double coordinate(Object value, int axis) {
        return axis >= axes.length ? 0 : axes[axis].read(value);
    }

    /** The name of the component, and then those of its coordinates. */
    public List<String> schema() {
        List<String> names = new ArrayList<>(List.of(component.name()));
        for (int field : fields) {
            names.add(form.fields().get(field).name());
        }
        return names;
    }
}
