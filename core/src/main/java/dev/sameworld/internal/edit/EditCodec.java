package dev.sameworld.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Bytes;
import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.internal.game.Binding;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes and reads edits under one server's schema. Editable components go exactly, and others as their viewers get them. */
public final class EditCodec {
    static final String NOT_ON_THE_WORLD = "an edit cannot add a component to the world entity, or remove one";

    private static final List<Edit.Action> ACTIONS =
            List.of(Edit.Action.CHANGE, Edit.Action.SPAWN, Edit.Action.DESPAWN);
    private static final int ABSENT = 0;
    private static final int ADD = 1;
    private static final int REMOVE = 2;
    private static final int FIELDS = 3;

    private final Map<ComponentType, FieldTable> byType = new LinkedHashMap<>();
    private final Map<Long, FieldTable> byNumber = new HashMap<>();
    final List<FieldTable> editable = new ArrayList<>();

    public EditCodec(Components local, Schema schema) {
        Map<String, Type> types = new HashMap<>();
        schema.components().forEach(component -> types.put(component.name(), component.type()));
        for (int number = 0; number < schema.components().size(); number++) {
            Schema.Component component = schema.components().get(number);
            ComponentType type = local.named(component.name());
            if (type != null && type.role() != ComponentDeclaration.Role.ENGINE) {
                Type exact = component.editable() ? types.get(component.name() + Components.EXACT_SUFFIX) : null;
                Binding binding = exact == null
                        ? type.value().bindTo(component.type())
                        : type.value().exact().bindTo(exact);
                FieldTable table = new FieldTable(number, type, component.editable(), binding);
                byType.put(type, table);
                byNumber.put((long) number, table);
                if (table.editable) {
                    editable.add(table);
                }
            }
        }
    }

    /** Null for the engine's components, and for those that the server lacks. */
    @Nullable
    FieldTable tableOf(ComponentType type) {
        return byType.get(type);
    }

    /** Throws a {@link Refusal} if the edit was made under a schema that differs in a component that it names. */
    public Bytes encode(Edit edit) {
        BitWriter out = new BitWriter().uint(edit.size());
        long previous = 0;
        for (Edit.Entry entry : edit.entries) {
            out.uint(entry.id() - previous).uint(4L * entry.changes().size() + ACTIONS.indexOf(entry.action()));
            entry.changes().forEach(change -> write(out, change));
            previous = entry.id();
        }
        return Bytes.copyOf(out.toBytes());
    }

    private void write(BitWriter out, Change change) {
        FieldTable table = byType.get(change.table.type);
        if (table == null || !table.sameFieldsAs(change.table)) {
            throw invalid(change.table.type.name() + " has changed on the server since the edit was made");
        }
        var before = change.before;
        var after = change.after;
        out.uint(4L * table.number + (before == null ? ABSENT : REMOVE) + (after == null ? 0 : 1));
        if (before == null || after == null) {
            var whole = before == null ? after : before;
            for (int i = 0; whole != null && i < whole.length; i++) {
                table.types.get(i).write(out, requireNonNull(whole[i]));
            }
            return;
        }
        for (int i = 0; i < before.length; i++) {
            Object was = before[i];
            Object becomes = after[i];
            if (was != null) {
                table.types.get(i).write(out.uint(2L * (i + 1) + (becomes == null ? 0 : 1)), was);
            }
            if (becomes != null) {
                table.types.get(i).write(out, becomes);
            }
        }
        out.uint(0);
    }

    /** Throws a {@link Refusal} if the edit is badly formed, too large, or does what no edit may. */
    public Edit decode(Bytes bytes, int maxEntities, Effort effort) {
        BitReader in = new BitReader(bytes.toArray(), effort.values);
        try {
            int count = in.count(Integer.MAX_VALUE, "a count of entities");
            if (count > maxEntities) {
                throw Allowance.tooLarge(maxEntities);
            }
            List<Edit.Entry> entries = new ArrayList<>();
            for (long id = 0; entries.size() < count; ) {
                id += in.uint(1, Protocol.MAX_SAFE_INTEGER - id, "the gap between two entities");
                entries.add(readEntry(in, id, effort));
            }
            in.expectEnd();
            return new Edit(entries);
        } catch (Disconnected malformed) {
            throw invalid("the edit is not valid: " + malformed.getMessage());
        }
    }

    private Edit.Entry readEntry(BitReader in, long id, Effort effort) {
        long head = in.uint(0, 4L * byType.size() + 3, "a count of changes");
        if (head % 4 == 3) {
            throw BitReader.malformed("there is no action 3");
        }
        Edit.Action action = ACTIONS.get((int) (head % 4));
        if (action != Edit.Action.CHANGE && id == Entity.WORLD.id()) {
            throw cannotComeOrGo(id);
        }
        List<Change> changes = new ArrayList<>();
        BitSet named = new BitSet();
        while (changes.size() < head / 4) {
            Change change = readChange(in);
            effort.addChange(change.table);
            if (named.get(change.table.number)) {
                throw BitReader.malformed("an entity's " + change.table.type.name() + " is named twice");
            }
            named.set(change.table.number);
            check(id, action, change);
            changes.add(change);
        }
        Edit.Entry entry = new Edit.Entry(id, action, changes);
        if (action != Edit.Action.CHANGE && changes.stream().noneMatch(Change::writes)) {
            throw cannotComeOrGo(id);
        }
        return entry;
    }

    private static Refusal cannotComeOrGo(long id) {
        return invalid(new Entity(id) + " cannot be spawned or despawned by an edit");
    }

    private static void check(long id, Edit.Action action, Change change) {
        ComponentType type = change.table.type;
        if (change.writes() && !change.table.editable) {
            throw invalid(type.name() + " is not editable");
        } else if (type.role() == ComponentDeclaration.Role.SINGLETON
                && (id != Entity.WORLD.id() || change.before == null || change.after == null)) {
            throw invalid(type.name() + " is a singleton, and can only be changed");
        } else if (id == Entity.WORLD.id() && (change.before == null) != (change.after == null)) {
            // With a location, for one, it would take every singleton out of sight.
            throw invalid(NOT_ON_THE_WORLD);
        } else if (action == Edit.Action.SPAWN
                ? change.before != null || change.after == null
                : action == Edit.Action.DESPAWN && change.after != null && change.writes()) {
            throw BitReader.malformed("a spawn only adds components, and a despawn only removes them");
        }
    }

    private Change readChange(BitReader in) {
        long head = in.uint();
        FieldTable table = byNumber.get(head >>> 2);
        if (table == null) {
            throw BitReader.malformed("no edit can name component number " + (head >>> 2));
        }
        return switch ((int) (head & 3)) {
            case ADD -> new Change(table, null, readWhole(in, table));
            case REMOVE -> new Change(table, readWhole(in, table), null);
            case FIELDS -> readFields(in, table);
            default -> new Change(table, null, null);
        };
    }

    private static @Nullable Object[] readWhole(BitReader in, FieldTable table) {
        @Nullable Object[] values = new Object[table.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = table.types.get(i).read(in);
        }
        return values;
    }

    private static Change readFields(BitReader in, FieldTable table) {
        @Nullable Object[] before = new Object[table.size()];
        @Nullable Object[] after = new Object[table.size()];
        int previous = -1;
        for (long head; (head = in.uint(0, 2L * table.size() + 1, "a field")) != 0; ) {
            int field = (int) (head / 2) - 1;
            if (field <= previous) {
                throw BitReader.malformed("the fields of " + table.type.name() + " are out of order");
            }
            before[field] = table.types.get(field).read(in);
            after[field] = head % 2 == 0 ? null : table.types.get(field).read(in);
            previous = field;
        }
        return new Change(table, before, after);
    }

    static Refusal invalid(String reason) {
        return new Refusal(Refusal.Kind.INVALID, reason, null);
    }
}
