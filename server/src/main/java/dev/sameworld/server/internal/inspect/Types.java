package dev.sameworld.server.internal.inspect;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameworld.internal.form.RecordForm;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.EditCommand;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.Location;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.server.internal.json.TypeWriter;
import java.util.List;

/** What a page must know of a game, with types written as in a schema file. */
public final class Types {
    private Types() {}

    static List<ComponentType> ofTheGame(Components components) {
        return components.replicated().stream()
                .filter(type -> type.role() != ComponentDeclaration.Role.ENGINE)
                .toList();
    }

    public static JsonNode describe(GameDefinition game) {
        Schema schema = game.schema();
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("tickRate", schema.tickRate())
                .put("simulates", game.simulation() != null)
                .put("hasGrids", !schema.grids().isEmpty());
        Location location = game.types().components().location();
        List<String> names = location == null ? List.of() : location.schema();
        names.stream().skip(1).forEach(json.putArray("axes")::add);
        ofTheGame(game.types().components()).stream()
                .map(ComponentType::name)
                .forEach(json.putArray("components")::add);
        ArrayNode commands = json.putArray("commands");
        for (Schema.Message command : schema.commands()) {
            if (command.name().equals(EditCommand.NAME)) {
                continue;
            }
            ValueType type = requireNonNull(game.types().commands().named(command.name()))
                    .value();
            commands.addObject().put("name", command.name()).set("fields", TypeWriter.fields((RecordForm) type.form()));
        }
        return json;
    }
}
