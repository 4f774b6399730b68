package dev.sameworld.cli.saves.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameworld.internal.form.DynamicForms;
import dev.sameworld.internal.save.Catalog;
import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.SaveImage;
import dev.sameworld.internal.save.Store.RoomKey;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.server.internal.json.JsonText;
import dev.sameworld.server.internal.json.Members;
import dev.sameworld.server.internal.json.Scalars;
import dev.sameworld.server.internal.json.TypeReader;
import dev.sameworld.server.internal.json.TypeWriter;
import dev.sameworld.server.internal.json.ValueJson;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** One room's save, and the name it had. */
public record Export(RoomKey room, SaveImage image) {
    private static final int FORMAT = 1;
    private static final Pattern ID = Pattern.compile("0|[1-9][0-9]{0,15}");

    /** Rows that the image makes itself. */
    private static final Set<String> RESERVED = Set.of("$catalog", "$seal");

    public void write(OutputStream out) throws IOException {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("format", FORMAT)
                .put("game", room.game())
                .put("room", room.room());
        ObjectNode groups = json.putObject("groups");
        image.catalogs().forEach((group, catalog) -> {
            ObjectNode types = groups.putObject(group)
                    .put("migration", catalog.migration())
                    .putObject("types");
            catalog.types().forEach((part, type) -> types.set(part, TypeWriter.write(DynamicForms.of(type))));
        });
        image.values()
                .forEach((key, wire) -> groups.withObjectProperty(key.group())
                        .withObjectProperty("values")
                        .withObjectProperty(Long.toString(key.id()))
                        .set(
                                key.part(),
                                ValueJson.write(image.catalogOf(key.group()).typeOf(key), wire)));
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        // One type or value a line, which suits grep and diff. A group's types are a level shallower than its values.
        JsonText.print(
                json,
                text,
                path -> path.size() < 4 || (path.size() == 4 && path.get(2).equals("values")));
        text.flush();
    }

    /** Throws an {@link IllegalArgumentException} that names the place of a mistake. */
    public static Export read(InputStream in) throws IOException {
        return Members.read(JsonText.parse(in), json -> {
            if (json.required("format", Scalars::toLong) != FORMAT) {
                throw new FieldError("is not " + FORMAT + ", which is the one this Sameworld reads").inField("format");
            }
            RoomKey room = new RoomKey(json.required("game", Scalars::toText), json.required("room", Scalars::toText));
            return new Export(room, json.required("groups", Export::readGroups));
        });
    }

    private static SaveImage readGroups(JsonNode groups) {
        SaveImage image = SaveImage.empty();
        // Other groups need the world's types, wherever an editor has moved it to.
        if (!groups.path(Row.WORLD).has("types")) {
            throw new FieldError("lacks the world, which is the group \"\" with its \"types\"");
        }
        Members.each(groups, (group, json) -> {
            if (group.equals(Row.WORLD)) {
                readGroup(image, group, json);
            }
        });
        Members.each(groups, (group, json) -> {
            if (!group.equals(Row.WORLD)) {
                readGroup(image, Scalars.whole(group), json);
            }
        });
        return image;
    }

    private static void readGroup(SaveImage image, String group, JsonNode json) {
        image.values().putAll(Members.read(json, members -> {
            members.optional("types", Export::readTypes)
                    .ifPresent(types -> image.catalogs()
                            .put(group, new Catalog(members.required("migration", Scalars::toCount), types)));
            return members.optional("values", values -> readValues(group, image.catalogOf(group), values))
                    .orElse(Map.of());
        }));
    }

    private static Map<String, Type> readTypes(JsonNode json) {
        Map<String, Type> types = new LinkedHashMap<>();
        Members.each(json, (part, type) -> {
            if (RESERVED.contains(part)) {
                throw new FieldError("has a name that saves keep for themselves");
            }
            types.put(Scalars.whole(part), new TypeReader().read(type).type());
        });
        return types;
    }

    private static Map<Row.Key, Object> readValues(String group, Catalog catalog, JsonNode json) {
        Map<Row.Key, Object> values = SaveImage.empty().values();
        Members.each(json, (id, parts) -> {
            if (!ID.matcher(id).matches() || Long.parseLong(id) > Protocol.MAX_SAFE_INTEGER) {
                throw new FieldError("is not an id, which is a whole number from 0 to 2^53 - 1 with no leading zero");
            }
            Members.each(parts, (part, value) -> {
                Type type = catalog.types().get(part);
                if (type == null) {
                    throw new FieldError("is not among the types, which are "
                            + catalog.types().keySet());
                }
                values.put(new Row.Key(group, Long.parseLong(id), part), ValueJson.read(type, value));
            });
        });
        return values;
    }
}
