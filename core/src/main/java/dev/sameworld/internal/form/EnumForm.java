package dev.sameworld.internal.form;

import dev.sameworld.internal.type.EnumType;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An enum, whose constants are matched by name. */
final class EnumForm implements Form {
    private final EnumType type;
    private final List<?> constants;
    private final Map<Object, String> names = new HashMap<>();

    EnumForm(EnumType type, List<?> constants) {
        this.type = type;
        this.constants = constants;
        for (int i = 0; i < constants.size(); i++) {
            names.put(constants.get(i), type.constants().get(i));
        }
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public Object freeze(@Nullable Object value) {
        Object constant = Form.expect(Object.class, value);
        if (!names.containsKey(constant)) {
            throw new FieldError("must be one of " + String.join(", ", type.constants()));
        }
        return constant;
    }

    @Override
    public Mapper mapper(Type wire) {
        if (!(wire instanceof EnumType theirs)) {
            throw mismatch(wire);
        }
        Form.requireOnlyAdditions(type.constants(), theirs.constants());
        Map<String, Long> indexByName = new HashMap<>();
        theirs.constants().forEach(name -> indexByName.put(name, (long) indexByName.size()));
        Map<Object, Object> byIndex = new HashMap<>();
        names.forEach((constant, name) -> {
            Long index = indexByName.get(name);
            if (index != null) {
                byIndex.put(index, constant);
            }
        });
        return new Mapper() {
            @Override
            public Object toWire(Object value) {
                Long index = indexByName.get(names.get(value));
                if (index == null) {
                    throw new FieldError("is " + names.get(value) + ", which the server does not know");
                }
                return index;
            }

            @Override
            public Object fromWire(Object index) {
                return byIndex.getOrDefault(index, constants.get(0));
            }

            @Override
            public boolean knows(Object index) {
                return byIndex.containsKey(index);
            }
        };
    }
}
