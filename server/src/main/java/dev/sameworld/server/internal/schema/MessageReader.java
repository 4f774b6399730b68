package dev.sameworld.server.internal.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sameworld.internal.form.Forms;
import dev.sameworld.internal.game.Declarations;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.RecordType;
import dev.sameworld.server.internal.json.Members;
import dev.sameworld.server.internal.json.Scalars;
import dev.sameworld.server.internal.json.TypeReader;
import java.util.List;
import java.util.Optional;

/** Reads a schema file's commands, inputs, events and refusals. */
final class MessageReader {
    private final Declarations declared;
    private final TypeReader types;

    MessageReader(Declarations declared, TypeReader types) {
        this.declared = declared;
        this.types = types;
    }

    void readAll(Members file) {
        Declaration.each(file, "commands", (name, json) -> command(type(name, json), json));
        Declaration.each(file, "inputs", (name, json) -> input(type(name, json), json));
        Declaration.each(file, "events", (name, json) -> {
            ValueType event = type(name, json);
            declared.events.add(event);
            declared.rules.emittedByOwners.add(event);
        });
        Declaration.each(file, "refusals", (name, json) -> declared.refusals.add(type(name, json)));
    }

    private ValueType type(String name, Members json) {
        return ValueType.classless(name, Declaration.record(json, types), List.of());
    }

    private void command(ValueType command, Members json) {
        declared.commands.put(
                command,
                json.optional(
                        "result",
                        result ->
                                ValueType.classless("the result of " + command.name(), types.read(result), List.of())));
        Optional<String> target = json.optional("atOwner", field -> target((RecordType) command.type(), field));
        boolean atHost = json.flag("atHost");
        json.ifTrue("spectatorsMay", () -> declared.rules.forSpectators.add(command));
        json.expectNoMore();
        if (atHost && target.isPresent()) {
            throw new FieldError("has both \"atOwner\" and \"atHost\"; keep one of them");
        } else if (!atHost && target.isEmpty()) {
            throw new FieldError("has nobody to run it; give it \"atHost\": true, or an entity field as \"atOwner\"");
        } else if (atHost && !declared.settings.hosted) {
            throw SchemaReader.needsHost().inField("atHost");
        }
        declared.rules.targetFields.put(command, target);
    }

    private static String target(RecordType command, JsonNode json) {
        List<String> entities = command.fields().stream()
                .filter(field -> field.type().equals(Forms.ENTITY.type()))
                .map(RecordType.Field::name)
                .toList();
        if (!json.isTextual() || !entities.contains(json.textValue())) {
            throw Members.mismatch(json, "the name of a field whose type is entity, and those are " + entities);
        }
        return Scalars.toText(json);
    }

    private void input(ValueType input, Members json) {
        if (declared.settings.reservedHost == null) {
            throw new FieldError(
                    "has nobody to run it; give the game \"host\": \"reserved\", or have owners write a component");
        }
        declared.inputs.add(input);
        json.ifTrue("spectatorsMay", () -> declared.rules.forSpectators.add(input));
    }
}
