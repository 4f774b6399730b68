package dev.sameworld.cli.bots;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameworld.cli.connect.JsonReader;
import dev.sameworld.internal.form.DynamicForms;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.IntegerType;
import dev.sameworld.internal.type.RecordType;
import dev.sameworld.internal.type.ReferenceType;
import dev.sameworld.internal.type.SequenceType;
import dev.sameworld.internal.type.Type;
import dev.sameworld.server.internal.json.Members;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A value in a script: the JSON of {@code connect}, in which an object such as {@code {"$between": [1, 6]}} is drawn anew each time. */
final class Template {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final List<Dice> EXTREMES = List.of(() -> 0, () -> 1);

    private final Type type;
    private final Form form;
    private final Components components;
    private final Function<Dice, JsonNode> source;

    /** Throws a {@link FieldError} now for whatever would not fit later. */
    Template(Type type, JsonNode json, Components components) {
        this.type = type;
        this.form = DynamicForms.of(type);
        this.components = components;
        this.source = compile(json);
        EXTREMES.forEach(this::draw);
    }

    Object draw(Dice dice) {
        return form.freeze(JsonReader.read(type, source.apply(dice)));
    }

    private Function<Dice, JsonNode> compile(JsonNode json) {
        if (json.isObject() && json.size() == 1 && json.fieldNames().next().startsWith("$")) {
            return generator(json);
        } else if (type instanceof RecordType record && json.isObject()) {
            return fields(record, json);
        } else if (type instanceof SequenceType sequence
                && sequence.kind() == SequenceType.Kind.OPTIONAL
                && !json.isNull()) {
            return part(sequence.item(), json);
        } else if (type instanceof SequenceType sequence
                && sequence.kind() != SequenceType.Kind.MAP
                && json.isArray()) {
            List<Function<Dice, JsonNode>> items = Members.items(json, item -> part(sequence.item(), item));
            return dice -> JSON.arrayNode()
                    .addAll(items.stream().map(item -> item.apply(dice)).toList());
        }
        return dice -> json;
    }

    private Function<Dice, JsonNode> part(Type partsType, JsonNode json) {
        return new Template(partsType, json, components).source;
    }

    /** A field that the record lacks is passed on, for the reader to name. */
    private Function<Dice, JsonNode> fields(RecordType record, JsonNode json) {
        Map<String, Function<Dice, JsonNode>> fields = new LinkedHashMap<>();
        Members.each(
                json,
                (name, value) -> fields.put(
                        name,
                        record.fields().stream()
                                .filter(field -> field.name().equals(name))
                                .findFirst()
                                .map(field -> part(field.type(), value))
                                .orElse(dice -> value)));
        return dice -> {
            ObjectNode drawn = JSON.objectNode();
            fields.forEach((name, field) -> drawn.set(name, field.apply(dice)));
            return drawn;
        };
    }

    private Function<Dice, JsonNode> generator(JsonNode json) {
        return Members.read(json, members -> {
            List<Optional<Function<Dice, JsonNode>>> kinds = List.of(
                    members.optional("$any", yes -> ifTrue(yes, dice -> AnyValue.of(type, dice))),
                    members.optional("$between", this::between),
                    members.optional("$oneOf", this::oneOf),
                    members.optional("$entityWith", this::entityWith),
                    members.optional("$avatar", yes -> ifTrue(yes, entity(Dice::avatar))));
            members.expectNoMore();
            return kinds.stream().flatMap(Optional::stream).findFirst().orElseThrow();
        });
    }

    private static Function<Dice, JsonNode> ifTrue(JsonNode json, Function<Dice, JsonNode> source) {
        if (!json.booleanValue()) {
            throw Members.mismatch(json, "true");
        }
        return source;
    }

    private Type present() {
        return type instanceof SequenceType sequence && sequence.kind() == SequenceType.Kind.OPTIONAL
                ? sequence.item()
                : type;
    }

    private Function<Dice, JsonNode> between(JsonNode ends) {
        JsonNode low = ends.path(0);
        JsonNode high = ends.path(1);
        if (ends.size() != 2 || !low.isNumber() || !high.isNumber() || low.doubleValue() > high.doubleValue()) {
            throw Members.mismatch(ends, "two numbers, the lower first");
        }
        Members.items(ends, end -> part(type, end));
        return present() instanceof IntegerType
                ? dice -> JSON.numberNode(dice.between(low.longValue(), high.longValue()))
                : dice -> JSON.numberNode(dice.within(low.doubleValue(), high.doubleValue()));
    }

    private Function<Dice, JsonNode> oneOf(JsonNode json) {
        List<Function<Dice, JsonNode>> choices = Members.items(json, choice -> part(type, choice));
        if (choices.isEmpty()) {
            throw Members.mismatch(json, "at least one value");
        }
        return dice -> dice.among(choices).apply(dice);
    }

    private Function<Dice, JsonNode> entityWith(JsonNode json) {
        List<String> names =
                components.replicated().stream().map(ComponentType::name).toList();
        if (!names.contains(json.asText())) {
            throw Members.mismatch(
                    json,
                    "one of the components "
                            + names.stream().filter(name -> !name.contains("$")).toList());
        }
        return entity(dice -> dice.entity(json.asText()));
    }

    private Function<Dice, JsonNode> entity(Function<Dice, Long> id) {
        if (!(present() instanceof ReferenceType reference) || reference.player()) {
            throw new FieldError("gives an entity, but this is " + type.describe());
        }
        return dice -> JSON.numberNode(id.apply(dice));
    }
}
