package dev.sameworld.internal.type;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;

/** Types themselves, as they travel in a schema. */
public final class TypeCodec {
    private static final int BOOL = 0;
    private static final int INT = 1;
    private static final int LONG = 2;
    private static final int FLOAT = 3;
    private static final int DOUBLE = 4;
    private static final int ANGLE = 5;
    private static final int ENUM = 6;
    private static final int STRING = 7;
    private static final int BYTES = 8;
    private static final int ENTITY = 9;
    private static final int PLAYER = 10;
    private static final int OPTIONAL = 11;
    private static final int LIST = 12;
    private static final int SET = 13;
    private static final int MAP = 14;
    private static final int RECORD = 15;

    private TypeCodec() {}

    public static void write(BitWriter out, Type type) {
        if (type instanceof BoolType) {
            out.octet(BOOL);
        } else if (type instanceof IntegerType integer) {
            out.octet(integer.wide() ? LONG : INT).sint(integer.min()).sint(integer.max());
        } else if (type instanceof RealType real) {
            out.octet(real.wide() ? DOUBLE : FLOAT)
                    .f64(real.step())
                    .f64(real.min())
                    .f64(real.max());
        } else if (type instanceof AngleType angle) {
            out.octet(ANGLE).uint(angle.steps()).f64(angle.turn());
        } else if (type instanceof EnumType choice) {
            out.octet(ENUM).list(choice.constants(), out::text);
        } else if (type instanceof TextType text) {
            out.octet(STRING).uint(text.maxCodePoints());
        } else if (type instanceof BytesType bytes) {
            out.octet(BYTES).uint(bytes.maxBytes());
        } else if (type instanceof ReferenceType reference) {
            out.octet(reference.player() ? PLAYER : ENTITY);
        } else if (type instanceof SequenceType sequence) {
            writeSequence(out, sequence);
        } else {
            out.octet(RECORD)
                    .list(
                            ((RecordType) type).fields(),
                            field -> write(out.text(field.name()).flag(field.button()), field.type()));
        }
    }

    private static void writeSequence(BitWriter out, SequenceType type) {
        switch (type.kind()) {
            case OPTIONAL -> write(out.octet(OPTIONAL), type.item());
            case LIST -> write(out.octet(LIST).uint(type.maxItems()), type.item());
            case SET -> write(out.octet(SET).uint(type.maxItems()), type.item());
            case MAP -> {
                out.octet(MAP).uint(type.maxItems());
                ((RecordType) type.item()).fields().forEach(field -> write(out, field.type()));
            }
        }
    }

    public static Type read(BitReader in) {
        try {
            return read(in, 1);
        } catch (FieldError e) {
            throw BitReader.malformed(e.in("a type").getMessage());
        }
    }

    private static Type read(BitReader in, int depth) {
        if (depth > Type.MAX_DEPTH) {
            throw BitReader.tooLarge("a type's depth", depth, Type.MAX_DEPTH);
        }
        int kind = in.octet();
        return switch (kind) {
            case BOOL -> new BoolType();
            case INT, LONG -> new IntegerType(kind == LONG, in.sint(), in.sint());
            case FLOAT, DOUBLE -> new RealType(kind == DOUBLE, in.f64(), in.f64(), in.f64());
            case ANGLE -> new AngleType(size(in), in.f64());
            case ENUM -> new EnumType(in.list(Protocol.MAX_DECLARATIONS, "a count of constants", () -> name(in)));
            case STRING -> new TextType(size(in));
            case BYTES -> new BytesType(size(in));
            case ENTITY, PLAYER -> new ReferenceType(kind == PLAYER);
            case OPTIONAL -> new SequenceType(SequenceType.Kind.OPTIONAL, 1, read(in, depth + 1));
            case LIST -> new SequenceType(SequenceType.Kind.LIST, size(in), read(in, depth + 1));
            case SET -> new SequenceType(SequenceType.Kind.SET, size(in), read(in, depth + 1));
            case MAP ->
                new SequenceType(
                        SequenceType.Kind.MAP, size(in), SequenceType.entry(read(in, depth + 1), read(in, depth + 1)));
            case RECORD ->
                new RecordType(in.list(
                        Protocol.MAX_DECLARATIONS,
                        "a count of fields",
                        () -> new RecordType.Field(name(in), (in.octet() & 1) != 0, read(in, depth + 1))));
            default -> throw BitReader.malformed("there is no type of kind " + kind);
        };
    }

    private static int size(BitReader in) {
        return (int) in.uint(0, Integer.MAX_VALUE, "a type's limit");
    }

    static String name(BitReader in) {
        return in.text(Protocol.MAX_NAME_LENGTH);
    }
}
