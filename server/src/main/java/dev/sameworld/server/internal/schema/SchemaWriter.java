package dev.sameworld.server.internal.schema;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameworld.Audience;
import dev.sameworld.internal.form.ExactForms;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.form.RecordForm;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.Location;
import dev.sameworld.internal.game.MessageTypes.MessageType;
import dev.sameworld.internal.game.Rules;
import dev.sameworld.internal.game.Settings;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.server.internal.json.JsonText;
import dev.sameworld.server.internal.json.Scalars;
import dev.sameworld.server.internal.json.TypeWriter;
import dev.sameworld.server.internal.json.ValueJson;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Writes what a file can say of a game. It gives nobody a right or a view that the game does not; see {@link Omissions}. */
public final class SchemaWriter {
    private final GameDefinition game;
    private final Rules rules;
    private final ObjectNode file = JsonNodeFactory.instance.objectNode();

    private SchemaWriter(GameDefinition game) {
        this.game = game;
        this.rules = game.rules();
    }

    public static String write(GameDefinition game) throws IOException {
        SchemaWriter writer = new SchemaWriter(game);
        writer.settings(game.settings());
        game.types().components().replicated().forEach(writer::component);
        writer.messages();
        StringWriter text = new StringWriter();
        JsonText.print(
                writer.file,
                text,
                path -> path.size() < 3 || path.get(path.size() - 1).equals("fields"));
        return text.toString();
    }

    private void settings(Settings settings) {
        Settings usual = new Settings();
        file.put("name", game.name());
        if (!settings.version.isEmpty()) {
            file.put("version", settings.version);
        }
        file.put("tickRate", settings.tickRate);
        count(file, "sendRate", settings.sendRate);
        if (!settings.capacity.equals(usual.capacity)) {
            file.putObject("capacity")
                    .put("players", settings.capacity.players())
                    .put("spectators", settings.capacity.spectators());
        }
        flag(file, "saved", game.savesAny());
        seconds("dropGraceSeconds", settings.dropGrace, usual.dropGrace);
        seconds("emptyTimeoutSeconds", settings.emptyTimeout, usual.emptyTimeout);
        seconds("inputTimeoutSeconds", settings.inputTimeout, usual.inputTimeout);
        if (settings.hosted) {
            file.put("host", settings.reservedHost == null ? "elected" : "reserved");
            seconds("hostTimeoutSeconds", settings.hostTimeout, usual.hostTimeout);
        }
    }

    private void component(ComponentType type) {
        String section = ComponentReader.SECTIONS.get(type.role());
        if (section == null) {
            return;
        }
        ObjectNode json = declare(section, type.value());
        TypeWriter.withNames(json, "formerly", type.value().formerly());
        Object initial = rules.singletons.get(type.value().key());
        if (initial == null) {
            sight(json, type);
        } else {
            Form exact = ExactForms.saved(type.value().form());
            Object wire = exact.mapper(exact.type()).toWire(type.value().freeze(initial));
            json.set("initial", ValueJson.write(exact.type(), wire));
        }
        Audience audience = type.audience();
        if (!audience.everyone()) {
            json.put("audience", audience.holder() ? "holder" : "nobody");
        }
        if (Double.isFinite(type.sendRate())) {
            json.put("sendRate", type.sendRate());
        }
        flag(json, "smoothed", type.smoothed());
        flag(json, "temporary", !type.saved());
        flag(json, "runsWhileClosed", type.runsWhileClosed());
        rights(json, type);
    }

    private void sight(ObjectNode json, ComponentType type) {
        Location location = game.types().components().location();
        if (location != null && location.component() == type) {
            List<String> names = location.schema();
            TypeWriter.withNames(json, "location", names.subList(1, names.size()));
        }
        flag(json, "visibleEverywhere", Double.isInfinite(type.sight()));
        if (Double.isFinite(type.sight())) {
            json.put("visibleWithin", type.sight());
        }
    }

    private static void rights(ObjectNode json, ComponentType type) {
        flag(json, "editable", type.editable());
        flag(json, "writtenByOwner", type.writtenByOwner());
        count(json, "spawnable", type.spawnLimit(false));
        count(json, "spawnableByHost", type.spawnLimit(true));
        flag(json, "givable", type.givable());
        flag(json, "takeable", type.takeable());
        ComponentReader.POLICIES.stream()
                .filter(policy -> policy.getValue() == type.whenOwnerLeaves())
                .forEach(policy -> json.put("whenOwnerLeaves", policy.getKey()));
    }

    private void messages() {
        for (MessageType command : game.types().commands().all()) {
            Optional<String> target = rules.targetFields.get(command.value().key());
            if (target != null) {
                ObjectNode json = sendable("commands", command.value());
                target.ifPresentOrElse(field -> json.put("atOwner", field), () -> json.put("atHost", true));
                Optional.ofNullable(command.result())
                        .ifPresent(result -> json.set("result", TypeWriter.write(result.form())));
            }
        }
        if (game.settings().reservedHost != null) {
            game.types().inputs().all().forEach(input -> sendable("inputs", input.value()));
        }
        game.types().events().all().stream()
                .filter(event -> rules.emittedByOwners.contains(event.value().key()))
                .forEach(event -> declare("events", event.value()));
        game.types().refusals().all().stream()
                .filter(refusal -> ValueType.canName(refusal.value().name()))
                .forEach(refusal -> declare("refusals", refusal.value()));
    }

    private ObjectNode sendable(String section, ValueType type) {
        ObjectNode json = declare(section, type);
        flag(json, "spectatorsMay", rules.forSpectators.contains(type.key()));
        return json;
    }

    private ObjectNode declare(String section, ValueType type) {
        ObjectNode json = file.withObjectProperty(section).putObject(type.name());
        ObjectNode fields = TypeWriter.fields((RecordForm) type.form());
        return fields.isEmpty() ? json : json.set("fields", fields);
    }

    private void seconds(String key, Duration value, Duration usual) {
        if (!value.equals(usual)) {
            file.set(key, Scalars.ofDuration(value));
        }
    }

    private static void flag(ObjectNode json, String key, boolean set) {
        if (set) {
            json.put(key, true);
        }
    }

    private static void count(ObjectNode json, String key, int count) {
        if (count > 0) {
            json.put(key, count);
        }
    }
}
