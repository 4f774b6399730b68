package dev.sameworld.internal.replica;

import dev.sameworld.internal.form.NumberField;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.prediction.Pen;
import dev.sameworld.internal.type.FieldError;

/** Draws some fields of one component, always into the same array. */
final class NumberPen implements Pen<double[]> {
    final ComponentType component;
    private final NumberField[] fields;
    private final double[] numbers;

    NumberPen(ComponentType component, String... paths) {
        this.component = component;
        this.fields = new NumberField[paths.length];
        this.numbers = new double[paths.length];
        try {
            for (int i = 0; i < paths.length; i++) {
                fields[i] = NumberField.of(component.value().form(), paths[i]);
            }
        } catch (FieldError e) {
            throw e.in(component.name());
        }
    }

    int width() {
        return fields.length;
    }

    @Override
    public double[] hold(ComponentType type, Object value) {
        for (int i = 0; i < fields.length; i++) {
            numbers[i] = fields[i].read(value);
        }
        return numbers;
    }

    @Override
    public double[] blend(ComponentType type, Object from, Object to, double fraction) {
        for (int i = 0; i < fields.length; i++) {
            numbers[i] = fields[i].blend(from, to, fraction);
        }
        return numbers;
    }

    @Override
    public double[] shift(ComponentType type, double[] drawn, Object from, Object to, double fraction) {
        for (int i = 0; i < fields.length; i++) {
            drawn[i] = fields[i].shift(drawn[i], from, to, fraction);
        }
        return drawn;
    }
}
