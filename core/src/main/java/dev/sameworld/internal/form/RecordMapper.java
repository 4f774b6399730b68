package dev.sameworld.internal.form;

import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.RecordType;
import java.util.Arrays;
import java.util.List;

/** Matches a record's fields by name. A field that one side lacks takes its default. */
final class RecordMapper implements Mapper {
    private final RecordForm form;
    private final Object[] wireDefaults;
    private final Mapper[] mappers;

    /** For each of this side's fields, its place on the wire, or a negative number. */
    private final int[] wirePlaces;

    RecordMapper(RecordForm form, RecordType wire) {
        this.form = form;
        this.wireDefaults = ((List<?>) wire.defaultValue()).toArray();
        this.mappers = new Mapper[form.fields().size()];
        this.wirePlaces = new int[mappers.length];
        for (int i = 0; i < mappers.length; i++) {
            RecordForm.Field field = form.fields().get(i);
            // A search for each of thousands of fields would be quadratic, and a tool's are all where the server has
            // them.
            boolean inPlace =
                    i < wire.fields().size() && wire.fields().get(i).name().equals(field.name());
            wirePlaces[i] = inPlace ? i : wire.indexOf(field.name());
            try {
                mappers[i] =
                        field.form().mapper(wirePlaces[i] < 0 ? field.form().type() : wire.typeAt(wirePlaces[i]));
                if (wirePlaces[i] >= 0
                        && wire.fields().get(wirePlaces[i]).button()
                                != form.type().fields().get(i).button()) {
                    throw new FieldError("is a button on one side only");
                }
            } catch (FieldError e) {
                throw e.inField(field.name());
            }
        }
    }

    Mapper field(int index) {
        return mappers[index];
    }

    @Override
    public Object toWire(Object value) {
        Object[] wire = wireDefaults.clone();
        for (int i = 0; i < mappers.length; i++) {
            if (wirePlaces[i] >= 0) {
                try {
                    wire[wirePlaces[i]] = mappers[i].toWire(form.read(value, i));
                } catch (FieldError e) {
                    throw e.inField(form.fields().get(i).name());
                }
            }
        }
        return Arrays.asList(wire);
    }

    @Override
    public Object fromWire(Object wire) {
        Object[] values = new Object[mappers.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = mappers[i].fromWire(
                    wirePlaces[i] < 0 ? form.type().typeAt(i).defaultValue() : RecordType.at(wire, wirePlaces[i]));
        }
        return form.construct(values);
    }

    @Override
    public boolean knows(Object wire) {
        for (int i = 0; i < mappers.length; i++) {
            if (wirePlaces[i] >= 0 && !mappers[i].knows(RecordType.at(wire, wirePlaces[i]))) {
                return false;
            }
        }
        return true;
    }
}
