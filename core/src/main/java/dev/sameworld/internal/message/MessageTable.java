package dev.sameworld.internal.message;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.game.Binding;
import dev.sameworld.internal.game.EditCommand;
import dev.sameworld.internal.game.MessageTypes;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A server's commands, or its inputs, events or refusals, each tied by name to this side's type. */
public final class MessageTable {
    /** The bindings are null if this side lacks the type, and the result's also if the command has none. */
    public record Row(
            int index,
            Schema.Message wire,
            @Nullable Binding value,
            @Nullable Binding result) {
        public String name() {
            return wire.name();
        }

        public boolean predicted() {
            return wire.predicted();
        }

        public boolean isEdit() {
            return name().equals(EditCommand.NAME);
        }

        /** Whether its sender may be showing it as a layer, and so must hear with the state that it has been handled. */
        public boolean layered() {
            return predicted() || isEdit();
        }

        /** Writes the row's number and a wire value. */
        public BitWriter write(BitWriter out, Object wireValue) {
            wire.type().write(out.uint(index), wireValue);
            return out;
        }
    }

    private final MessageTypes local;
    private final List<Row> rows = new ArrayList<>();
    private final Map<String, Row> byName = new HashMap<>();

    /** Throws {@link Disconnected} if a type that both sides have does not match. */
    MessageTable(MessageTypes local, List<Schema.Message> wire) {
        this.local = local;
        for (Schema.Message message : wire) {
            MessageTypes.MessageType type = local.named(message.name());
            Row row = type == null
                    ? new Row(rows.size(), message, null, null)
                    : new Row(rows.size(), message, type.value().bindTo(message.type()), bindResult(type, message));
            rows.add(row);
            byName.put(message.name(), row);
        }
    }

    private static @Nullable Binding bindResult(MessageTypes.MessageType type, Schema.Message message) {
        ValueType here = type.result();
        Type onServer = message.result();
        if ((here == null) != (onServer == null)) {
            throw new Disconnected(Disconnected.Reason.INCOMPATIBLE, message.name() + " has a result on one side only");
        }
        return here == null || onServer == null ? null : here.bindTo(onServer);
    }

    public List<Row> rows() {
        return rows;
    }

    /** Reads a row's number. */
    public Row read(BitReader in) {
        return rows.get(in.index(rows.size(), "a message's number"));
    }

    /** Throws if the game does not declare the class. */
    public String nameOf(Class<?> type) {
        return local.of(type).value().name();
    }

    /** Null if the server lacks it. */
    public @Nullable Row named(String name) {
        return byName.get(name);
    }

    /** For the server, which has every type that the game declares. */
    public Row of(Class<?> type) {
        return requireNonNull(named(nameOf(type)));
    }
}
