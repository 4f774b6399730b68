package dev.sameworld.cli.saves.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sameworld.internal.type.FieldError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A JSON object being read. Errors gather the path to their place, and a member that nobody asked for is one. */
final class Members {
    private static final int BRIEF_CHARACTERS = 40;
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\w$]+");

    private final JsonNode json;
    private final List<String> known = new ArrayList<>();

    private Members(JsonNode json) {
        this.json = json;
    }

    static <T> T read(JsonNode json, Function<Members, T> reader) {
        Members members = new Members(object(json));
        T result = reader.apply(members);
        for (Map.Entry<String, JsonNode> member : json.properties()) {
            if (!members.known.contains(member.getKey())) {
                throw new FieldError("is not expected; there are only " + members.known).in(step(member.getKey()));
            }
        }
        return result;
    }

    <T> T required(String name, Function<JsonNode, T> reader) {
        return optional(name, reader).orElseThrow(() -> {
            List<String> present =
                    json.properties().stream().map(Map.Entry::getKey).limit(10).toList();
            return new FieldError("is missing from among " + present).in(step(name));
        });
    }

    <T> Optional<T> optional(String name, Function<JsonNode, T> reader) {
        known.add(name);
        try {
            return Optional.ofNullable(json.get(name)).map(reader);
        } catch (FieldError e) {
            throw e.in(step(name));
        }
    }

    /** For an object whose names are data. */
    static void each(JsonNode json, BiConsumer<String, JsonNode> reader) {
        for (Map.Entry<String, JsonNode> member : object(json).properties()) {
            try {
                reader.accept(member.getKey(), member.getValue());
            } catch (FieldError e) {
                throw e.in(step(member.getKey()));
            }
        }
    }

    static <T> List<T> items(JsonNode json, Function<JsonNode, T> reader) {
        if (!json.isArray()) {
            throw mismatch(json, "an array");
        }
        List<T> items = new ArrayList<>();
        for (JsonNode item : json) {
            try {
                items.add(reader.apply(item));
            } catch (FieldError e) {
                throw e.in("[" + items.size() + "]");
            }
        }
        return items;
    }

    private static JsonNode object(JsonNode json) {
        if (!json.isObject()) {
            throw mismatch(json, "an object");
        }
        return json;
    }

    private static String step(String name) {
        return PLAIN_NAME.matcher(name).matches() ? "." + name : "[" + JsonNodeFactory.instance.textNode(name) + "]";
    }

    static FieldError mismatch(JsonNode json, String expected) {
        String text = json.toString();
        if (text.codePointCount(0, text.length()) > BRIEF_CHARACTERS) {
            text = text.substring(0, text.offsetByCodePoints(0, BRIEF_CHARACTERS)) + "...";
        }
        return new FieldError("is " + text + ", but must be " + expected);
    }
}
