package dev.sameworld.server.internal.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.Settings;
import dev.sameworld.internal.lobby.RoomAddress;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.server.internal.json.JsonText;
import dev.sameworld.server.internal.json.Members;
import dev.sameworld.server.internal.json.Scalars;
import dev.sameworld.server.internal.json.TypeReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes a game of a schema file. Its settings go through the builder, and so are held to the same limits. */
public final class SchemaReader {
    private SchemaReader() {}

    /** Throws an {@link IllegalArgumentException} that names the place of a mistake. */
    public static Game read(InputStream in) throws IOException {
        JsonNode file = JsonText.parse(in);
        return Members.read(file, json -> {
            GameBuilder builder = json.required("name", name -> Game.named(Scalars.toText(name)));
            door(json, builder);
            timing(json, builder);
            host(json, builder);
            TypeReader types = json.optional("types", TypeReader::withNamed).orElseGet(TypeReader::new);
            return GameDefinition.of(builder.build()).with(declared -> {
                new ComponentReader(declared, types).readAll(json);
                new MessageReader(declared, types).readAll(json);
            });
        });
    }

    private static void door(Members json, GameBuilder game) {
        Optional<String> version = json.optional("version", Scalars::toText);
        version.ifPresent(game::version);
        json.optional("acceptVersions", Scalars::toNames)
                .ifPresent(
                        others -> game.acceptVersions(its -> others.contains(its) || version.equals(Optional.of(its))));
        json.optional("rooms", rooms -> Members.items(rooms, SchemaReader::roomName))
                .ifPresent(rooms -> game.mayCreate(request -> rooms.contains(request.room())));
        Settings usual = new Settings();
        json.optional(
                "capacity",
                capacity -> Members.read(
                        capacity,
                        its -> game.capacity(
                                its.optional("players", Scalars::toCount).orElse(usual.capacity.players()),
                                its.optional("spectators", Scalars::toCount).orElse(usual.capacity.spectators()))));
        if (json.flag("saved")) {
            game.saved();
        }
    }

    private static String roomName(JsonNode json) {
        return new RoomAddress("", Scalars.toText(json)).room();
    }

    private static void timing(Members json, GameBuilder game) {
        json.optional("tickRate", rate -> game.tickRate(Scalars.toCount(rate)));
        json.optional("sendRate", rate -> game.sendRate(Scalars.toCount(rate)).build());
        json.optional("dropGraceSeconds", seconds -> game.dropGrace(Scalars.toDuration(seconds)));
        json.optional("emptyTimeoutSeconds", seconds -> game.emptyTimeout(Scalars.toDuration(seconds)));
        json.optional("inputTimeoutSeconds", seconds -> game.inputTimeout(Scalars.toDuration(seconds)));
    }

    private static void host(Members json, GameBuilder game) {
        Optional<Boolean> reserved =
                json.optional("host", Scalars.oneOf(List.of(Map.entry("elected", false), Map.entry("reserved", true))));
        // For whom it is reserved is the operator's to say.
        reserved.ifPresent(kept -> (kept ? game.hostedBy(identity -> false) : game).hosted());
        json.optional("hostTimeoutSeconds", seconds -> {
            if (reserved.isEmpty()) {
                throw needsHost();
            }
            return game.hostTimeout(Scalars.toDuration(seconds));
        });
    }

    static FieldError needsHost() {
        return new FieldError("needs a host; give the game \"host\": \"elected\" or \"reserved\"");
    }
}
