package dev.sameworld.internal.form;

import dev.sameworld.Angle;
import dev.sameworld.Button;
import dev.sameworld.Formerly;
import dev.sameworld.MaxLength;
import dev.sameworld.Named;
import dev.sameworld.Range;
import dev.sameworld.Step;
import dev.sameworld.internal.type.FieldError;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Reads a record's field table by reflection. No other class does, so a game that describes its classes needs none. */
final class RecordReader {
    private RecordReader() {}

    static Form read(Class<?> type, FormCatalog catalog) {
        if (!type.isRecord()) {
            throw new FieldError("is a " + type.getSimpleName() + ", which cannot be sent; " + cureFor(type));
        }
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] parameters = new Class<?>[components.length];
        List<RecordForm.Field> fields = new ArrayList<>();
        List<MethodHandle> getters = new ArrayList<>();
        try {
            for (RecordComponent component : components) {
                parameters[fields.size()] = component.getType();
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                MethodHandle getter = MethodHandles.lookup().unreflect(accessor);
                getters.add(getter);
                fields.add(field(component, getter, catalog));
            }
            Constructor<?> canonical = type.getDeclaredConstructor(parameters);
            canonical.setAccessible(true);
            MethodHandle constructor = MethodHandles.lookup()
                    .unreflectConstructor(canonical)
                    .asSpreader(Object[].class, parameters.length)
                    .asType(MethodType.methodType(Object.class, Object.class));
            RecordForm form = new RecordForm(type, fields, values -> call(constructor, values), false);
            form.offerShortcuts(() -> new Shortcuts(fields, getters));
            form.offerUnboxedGetters(field -> unboxed(getters.get(field)));
            return form;
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            FieldError error =
                    new FieldError("cannot be read; add 'opens " + type.getPackageName() + ";' to module-info.java");
            error.initCause(e);
            throw error;
        }
    }

    private static String cureFor(Class<?> type) {
        if (type == byte[].class) {
            return "use Bytes, which cannot change";
        }
        if (type.isArray() || Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
            return "declare it as a List, Set or Map, with the type of its items";
        }
        return type == char.class ? "use a String or an int" : "make it a record, or describe it with a Shape";
    }

    private static RecordForm.Field field(RecordComponent component, MethodHandle accessor, FormCatalog catalog) {
        Named named = component.getAnnotation(Named.class);
        String name = named == null ? component.getName() : named.value();
        MethodHandle getter = accessor.asType(MethodType.methodType(Object.class, Object.class));
        try {
            return new RecordForm.Field(
                    name,
                    form(component.getAnnotatedType(), catalog),
                    value -> call(getter, value),
                    FormCatalog.namesIn(component.getAnnotation(Formerly.class)));
        } catch (FieldError e) {
            throw e.inField(name);
        }
    }

    private static Form form(AnnotatedType type, FormCatalog catalog) {
        Form form = unannotated(type, catalog);
        Range range = type.getAnnotation(Range.class);
        if (range != null) {
            form = Forms.ranged(form, range.min(), range.max());
        }
        Step step = type.getAnnotation(Step.class);
        if (step != null) {
            form = Forms.stepped(form, step.value());
        }
        Angle angle = type.getAnnotation(Angle.class);
        if (angle != null) {
            form = Forms.angle(form, angle.steps(), angle.degrees());
        }
        MaxLength maxLength = type.getAnnotation(MaxLength.class);
        if (maxLength != null) {
            form = Forms.limited(form, maxLength.value());
        }
        return type.isAnnotationPresent(Button.class) ? Forms.button(form) : form;
    }

    private static Form unannotated(AnnotatedType type, FormCatalog catalog) {
        if (type.getType() instanceof Class<?> plain) {
            return catalog.formOf(plain);
        }
        if (type instanceof AnnotatedParameterizedType generic) {
            AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
            Object raw = ((ParameterizedType) generic.getType()).getRawType();
            if (raw == Optional.class) {
                return Forms.optional(form(arguments[0], catalog));
            } else if (raw == List.class) {
                return Forms.list(form(arguments[0], catalog));
            } else if (raw == Set.class) {
                return Forms.set(form(arguments[0], catalog));
            } else if (raw == Map.class) {
                return Forms.map(form(arguments[0], catalog), form(arguments[1], catalog));
            }
        }
        throw new FieldError("is a " + type.getType().getTypeName()
                + ", which cannot be sent; the generic types that can are Optional, List, Set and Map");
    }

    private static ToDoubleFunction<Object> unboxed(MethodHandle accessor) {
        MethodHandle getter = accessor.asType(MethodType.methodType(double.class, Object.class));
        return value -> {
            try {
                return (double) getter.invokeExact(value);
            } catch (Throwable e) {
                throw unchecked(e);
            }
        };
    }

    private static Object call(MethodHandle handle, Object argument) {
        try {
            return (Object) handle.invokeExact(argument);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    private static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
    }
}
