package dev.sameworld.internal.game;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A game's commands, or its inputs, events or refusals, numbered as in its schema. */
public final class MessageTypes {
    /** Only a command can have a result. */
    public record MessageType(
            int index, ValueType value, @Nullable ValueType result) {}

    private final String sort;
    private final List<MessageType> all = new ArrayList<>();
    private final Map<Class<?>, MessageType> byClass = new HashMap<>();
    private final Map<String, MessageType> byName = new HashMap<>();

    /** The sort is the builder's method that declares one. */
    MessageTypes(String sort) {
        this.sort = sort;
    }

    void add(ValueType value, @Nullable ValueType result) {
        MessageType type = new MessageType(all.size(), value, result);
        if (byName.put(value.name(), type) != null) {
            throw new IllegalArgumentException(
                    "two " + sort + "s are named " + value.name() + "; rename one, or use @Named");
        }
        all.add(type);
        byClass.put(value.javaClass(), type);
    }

    public List<MessageType> all() {
        return all;
    }

    public MessageType of(Class<?> type) {
        MessageType found = byClass.get(type);
        if (found == null) {
            throw new IllegalArgumentException(type.getSimpleName() + " is not among the game's " + sort
                    + "s; declare it with ." + sort + "(" + type.getSimpleName() + ".class)");
        }
        return found;
    }

    MessageType of(TypeKey key) {
        return key instanceof ValueType classless ? requireNonNull(named(classless.name())) : of(key.javaClass());
    }

    public @Nullable MessageType named(String name) {
        return byName.get(name);
    }

    List<Schema.Message> schema(ToIntFunction<TypeKey> flags) {
        List<Schema.Message> messages = new ArrayList<>();
        for (MessageType type : all) {
            ValueType result = type.result();
            messages.add(new Schema.Message(
                    type.value().name(),
                    flags.applyAsInt(type.value().key()),
                    type.value().type(),
                    result == null ? null : result.type()));
        }
        return messages;
    }
}
