package dev.sameworld.internal.game;

import dev.sameworld.internal.form.FormCatalog;
import dev.sameworld.internal.type.RecordType;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.wire.BitReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All of a game's types, from its classes or from a server's schema. */
public record GameTypes(
        Components components,
        MessageTypes commands,
        MessageTypes inputs,
        MessageTypes events,
        MessageTypes refusals,
        @Nullable ValueType options,
        @Nullable ValueType joinOptions) {

    static GameTypes of(Declarations declared) {
        FormCatalog catalog = new FormCatalog();
        declared.shapes.forEach(shape -> shape.accept(catalog));
        Map<ValueType, ComponentDeclaration> components = new LinkedHashMap<>();
        SimulationDeclaration simulation = declared.simulation;
        declared.components.forEach((type, options) -> components.put(
                recordType(type, catalog),
                simulation != null && simulation.touches(type.javaClass()) ? options.simulated(type.name()) : options));
        MessageTypes commands = new MessageTypes("command");
        declared.commands.forEach((type, result) -> commands.add(
                recordType(type, catalog),
                result.map(key -> key.resolve(catalog)).orElse(null)));
        if (declared.components.values().stream().anyMatch(options -> options.takeable)) {
            commands.add(Take.TYPE, null);
        }
        MessageTypes refusals = messages("refusal", declared.refusals, catalog);
        if (declared.components.values().stream().anyMatch(options -> options.editable)) {
            commands.add(EditCommand.TYPE, EditCommand.TYPE);
            refusals.add(EditCommand.CONFLICT, null);
        }
        return new GameTypes(
                new Components(
                        components,
                        List.copyOf(declared.grids.values()),
                        !declared.rules.predicted.isEmpty(),
                        simulation != null),
                commands,
                messages("input", declared.inputs, catalog),
                messages("event", declared.events, catalog),
                refusals,
                declared.options == null ? null : recordType(declared.options, catalog),
                declared.joinOptions == null ? null : recordType(declared.joinOptions, catalog));
    }

    /** For a client with no game classes. */
    public static GameTypes of(Schema schema) {
        try {
            return new GameTypes(
                    Components.of(schema),
                    dynamic("command", schema.commands()),
                    dynamic("input", schema.inputs()),
                    dynamic("event", schema.events()),
                    dynamic("refusal", schema.refusals()),
                    schema.options() == null ? null : ValueType.dynamic("options", schema.options()),
                    schema.joinOptions() == null ? null : ValueType.dynamic("joinOptions", schema.joinOptions()));
        } catch (IllegalArgumentException e) {
            throw BitReader.malformed("the schema is not valid: " + e.getMessage());
        }
    }

    /** Values are told apart by class, and only a record can gain a field later. */
    private static ValueType recordType(TypeKey type, FormCatalog catalog) {
        ValueType value = type.resolve(catalog);
        if (!(value.type() instanceof RecordType)) {
            throw new IllegalArgumentException(
                    value.name() + " can only be a field; wrap it in a record to use it on its own");
        }
        return value;
    }

    private static MessageTypes messages(String sort, Set<TypeKey> keys, FormCatalog catalog) {
        MessageTypes types = new MessageTypes(sort);
        keys.forEach(type -> types.add(recordType(type, catalog), null));
        return types;
    }

    private static MessageTypes dynamic(String sort, List<Schema.Message> messages) {
        MessageTypes types = new MessageTypes(sort);
        for (Schema.Message message : messages) {
            Type result = message.result();
            types.add(
                    ValueType.dynamic(message.name(), message.type()),
                    result == null ? null : ValueType.dynamic("the result of " + message.name(), result));
        }
        return types;
    }
}
