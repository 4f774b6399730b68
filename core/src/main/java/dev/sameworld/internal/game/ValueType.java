package dev.sameworld.internal.game;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.form.DynamicForms;
import dev.sameworld.internal.form.ExactForms;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.form.FormCatalog;
import dev.sameworld.internal.form.LeafReader;
import dev.sameworld.internal.form.Mapper;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.wire.Protocol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named type of the game: its class, and its field table. With no game classes, the class is Object. */
public final class ValueType implements TypeKey {
    private final String name;
    private final Class<?> javaClass;
    private final Form form;
    private final Mapper own;

    /** Made when it is first needed. Rooms may race to do so. */
    private @Nullable LeafReader leafReader;

    private List<String> formerly = List.of();

    ValueType(String name, Class<?> javaClass, Form form) {
        this.name = name;
        this.javaClass = javaClass;
        this.form = form;
        this.own = form.mapper(form.type());
    }

    static ValueType of(Class<?> type, FormCatalog catalog) {
        String name = catalog.nameOf(type);
        if (!canName(name)) {
            throw new IllegalArgumentException("'" + name + "' cannot name a type; give " + type.getName()
                    + " a short name without $, using @Named");
        }
        try {
            ValueType value = new ValueType(name, type, catalog.formOf(type));
            value.formerly = catalog.formerNamesOf(type);
            return value;
        } catch (FieldError e) {
            throw e.in(name);
        }
    }

    /** The engine's own names have a $, and some are a game's name and more. */
    public static boolean canName(String name) {
        return !name.isEmpty()
                && name.codePointCount(0, name.length()) <= Protocol.MAX_NAME_LENGTH / 2
                && !name.contains("$");
    }

    public static ValueType dynamic(String name, Type type) {
        return classless(name, DynamicForms.of(type), List.of());
    }

    public static ValueType classless(String name, Form form, List<String> formerly) {
        ValueType value = new ValueType(name, Object.class, form);
        value.formerly = List.copyOf(formerly);
        return value;
    }

    /** What stands for it in its game's declarations. */
    public TypeKey key() {
        return javaClass == Object.class ? this : TypeKey.of(javaClass);
    }

    @Override
    public ValueType resolve(FormCatalog catalog) {
        return this;
    }

    /** The same values, with nothing rounded on the wire. */
    public ValueType exact() {
        return new ValueType(name + Components.EXACT_SUFFIX, javaClass, ExactForms.sent(form));
    }

    @Override
    public String name() {
        return name;
    }

    public List<String> formerly() {
        return formerly;
    }

    @Override
    public Class<?> javaClass() {
        return javaClass;
    }

    public Form form() {
        return form;
    }

    public Type type() {
        return form.type();
    }

    public Object freeze(@Nullable Object value) {
        return freeze(value, null);
    }

    /** As {@link #freeze(Object)}, for a value that may replace a stored one. */
    public Object freeze(@Nullable Object value, @Nullable Object stored) {
        try {
            return stored == null ? form.freeze(value) : form.refreeze(value, stored);
        } catch (FieldError e) {
            throw e.in(name);
        }
    }

    /** What to hand to a reader, who must not be able to change the stored value. */
    public Object lend(Object frozen) {
        return form.mutable() ? form.freeze(frozen) : frozen;
    }

    public Object toWire(Object frozen) {
        return own.toWire(frozen);
    }

    public LeafReader leafReader() {
        LeafReader reader = leafReader;
        if (reader == null) {
            reader = new LeafReader(form);
            leafReader = reader;
        }
        return reader;
    }

    public Object fromWire(Object wire) {
        return own.fromWire(wire);
    }

    /** Ties this type to itself, as a server does. */
    public Binding binding() {
        return new Binding(this, type(), own);
    }

    /** Ties this type to the server's version of it, or says why the two do not match. */
    public Binding bindTo(Type wire) {
        try {
            return new Binding(this, wire, form.mapper(wire));
        } catch (FieldError e) {
            throw new Disconnected(Disconnected.Reason.INCOMPATIBLE, e.in(name).getMessage());
        }
    }
}
