package dev.sameworld.internal.form;

import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.internal.type.AngleType;
import dev.sameworld.internal.type.BoolType;
import dev.sameworld.internal.type.BytesType;
import dev.sameworld.internal.type.EnumType;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.IntegerType;
import dev.sameworld.internal.type.RealType;
import dev.sameworld.internal.type.ReferenceType;
import dev.sameworld.internal.type.SequenceType;
import dev.sameworld.internal.type.TextType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Makes forms. Annotations on a record and calls on the explicit builder both end here. */
public final class Forms {
    private static final int DEFAULT_MAX_CODE_POINTS = 4096;
    private static final int DEFAULT_MAX_BYTES = 1 << 20;
    private static final int DEFAULT_MAX_ITEMS = 65_536;

    public static final Form BOOLEAN = new PlainForm(new BoolType(), Boolean.class, false);
    public static final Form BYTE =
            new IntegerForm(new IntegerType(false, Byte.MIN_VALUE, Byte.MAX_VALUE), Byte.class, n -> (byte) n);
    public static final Form SHORT =
            new IntegerForm(new IntegerType(false, Short.MIN_VALUE, Short.MAX_VALUE), Short.class, n -> (short) n);
    public static final Form INT =
            new IntegerForm(new IntegerType(false, Integer.MIN_VALUE, Integer.MAX_VALUE), Integer.class, n -> (int) n);
    public static final Form LONG =
            new IntegerForm(new IntegerType(true, Long.MIN_VALUE, Long.MAX_VALUE), Long.class, n -> n);
    public static final Form FLOAT =
            new RealForm(new RealType(false, 0, -Float.MAX_VALUE, Float.MAX_VALUE), Float.class);
    public static final Form DOUBLE =
            new RealForm(new RealType(true, 0, -Double.MAX_VALUE, Double.MAX_VALUE), Double.class);
    public static final Form STRING = new PlainForm(new TextType(DEFAULT_MAX_CODE_POINTS), String.class, false);
    public static final Form BYTES = new PlainForm(new BytesType(DEFAULT_MAX_BYTES), Bytes.class, false);
    public static final Form ENTITY = new PlainForm(new ReferenceType(false), Entity.class, false);
    public static final Form PLAYER = new PlainForm(new ReferenceType(true), Player.class, false);

    private Forms() {}

    public static Form ofEnum(Class<?> enumClass) {
        List<?> constants = Arrays.asList(enumClass.getEnumConstants());
        List<String> names = new ArrayList<>();
        constants.forEach(constant -> names.add(((Enum<?>) constant).name()));
        return new EnumForm(new EnumType(names), constants);
    }

    public static Form optional(Form item) {
        return new SequenceForm(SequenceType.Kind.OPTIONAL, 1, item);
    }

    public static Form list(Form item) {
        return new SequenceForm(SequenceType.Kind.LIST, DEFAULT_MAX_ITEMS, item);
    }

    public static Form set(Form item) {
        return new SequenceForm(SequenceType.Kind.SET, DEFAULT_MAX_ITEMS, requireExact(item));
    }

    public static Form map(Form key, Form value) {
        return new SequenceForm(SequenceType.Kind.MAP, DEFAULT_MAX_ITEMS, entry(requireExact(key), value));
    }

    static Form entry(Form key, Form value) {
        return new RecordForm(
                Map.Entry.class,
                List.of(
                        new RecordForm.Field("key", key, entry -> ((Map.Entry<?, ?>) entry).getKey()),
                        new RecordForm.Field("value", value, entry -> ((Map.Entry<?, ?>) entry).getValue())),
                parts -> Map.entry(parts[0], parts[1]),
                false);
    }

    private static Form requireExact(Form key) {
        if (key.rounds()) {
            throw new FieldError("has stepped keys, two of which could arrive as one; use integers or a list");
        }
        return key;
    }

    public static Form stepped(Form form, double step) {
        if (!(form instanceof RealForm real)) {
            throw misplaced("a step", "a float or double", form);
        }
        if (!(step > 0)) {
            throw new FieldError("has a step of " + step + "; give one above 0, or none to send it exactly");
        }
        RealType type = real.type();
        return new RealForm(new RealType(type.wide(), step, type.min(), type.max()), real.javaClass());
    }

    public static Form ranged(Form form, double min, double max) {
        if (!(min <= max)) {
            throw new FieldError("has an impossible range, " + min + " to " + max);
        }
        if (form instanceof IntegerForm integer) {
            IntegerType type = integer.type();
            long least = Math.max(type.min(), (long) Math.ceil(min));
            long greatest = Math.min(type.max(), (long) Math.floor(max));
            return new IntegerForm(new IntegerType(type.wide(), least, greatest), integer.javaClass(), integer.box());
        }
        if (!(form instanceof RealForm real)) {
            throw misplaced("a range", "a number", form);
        }
        RealType type = real.type();
        // 0.1f is a little over 0.1, and both must be in a range that ends there.
        double least = Math.max(type.min(), type.wide() ? min : Math.min(min, (float) min));
        double greatest = Math.min(type.max(), type.wide() ? max : Math.max(max, (float) max));
        return new RealForm(new RealType(type.wide(), type.step(), least, greatest), real.javaClass());
    }

    public static Form angle(Form form, int steps, boolean degrees) {
        if (!(form instanceof RealForm real) || !(form.equals(FLOAT) || form.equals(DOUBLE))) {
            throw misplaced("an angle's steps", "a float or double with no step or range", form);
        }
        return new AngleForm(new AngleType(steps, degrees ? 360 : 2 * Math.PI), real.javaClass());
    }

    public static Form limited(Form form, int maxLength) {
        if (maxLength < 0) {
            throw new FieldError("has a negative length limit");
        }
        if (form.type() instanceof TextType) {
            return new PlainForm(new TextType(maxLength), String.class, false);
        }
        if (form.type() instanceof BytesType) {
            return new PlainForm(new BytesType(maxLength), Bytes.class, false);
        }
        if (form instanceof SequenceForm sequence && sequence.type().kind() != SequenceType.Kind.OPTIONAL) {
            return sequence.withMaxItems(maxLength);
        }
        throw misplaced("a length limit", "a string, bytes, list, set or map", form);
    }

    public static Form button(Form form) {
        if (!(form.type() instanceof BoolType)) {
            throw misplaced("a button's latch", "a boolean", form);
        }
        return new PlainForm(form.type(), Boolean.class, true);
    }

    private static FieldError misplaced(String what, String where, Form form) {
        return new FieldError("is " + form.type().describe() + ", and only " + where + " can have " + what);
    }
}
