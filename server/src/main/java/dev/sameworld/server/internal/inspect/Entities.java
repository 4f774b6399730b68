package dev.sameworld.server.internal.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameworld.Entity;
import dev.sameworld.Place;
import dev.sameworld.Player;
import dev.sameworld.internal.form.RecordForm;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Ownership;
import dev.sameworld.internal.type.TextType;
import dev.sameworld.internal.world.Column;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Lists and describes a snapshot's entities. */
public final class Entities {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int PAGE = 100;
    private static final int LONGEST_NAME = 80;
    private static final int LONGEST_VALUE = 16_384;

    /** A text field that may say what an entity is called. */
    private record Naming(ComponentType component, RecordForm form, int field) {
        boolean claimsTo() {
            return (component.name() + " " + form.fields().get(field).name())
                    .toLowerCase(Locale.ROOT)
                    .contains("name");
        }
    }

    private final WorldState world;
    private final List<ComponentType> ofTheGame;
    private final List<Naming> namings = new ArrayList<>();

    public Entities(WorldState world) {
        this.world = world;
        this.ofTheGame = Types.ofTheGame(world.components());
        for (ComponentType component : ofTheGame) {
            RecordForm form = (RecordForm) component.value().form();
            for (int field = 0; field < form.fields().size(); field++) {
                if (form.fields().get(field).form().type() instanceof TextType) {
                    namings.add(new Naming(component, form, field));
                }
            }
        }
        namings.sort(Comparator.comparing(naming -> !naming.claimsTo()));
    }

    /** The world's own entity is not counted. */
    public int count() {
        return world.column(world.components().alive).size() - 1;
    }

    /**
     * The engine knows no names, so this is the entity's first text, and one that is called a name before any other.
     *
     * @param among null for all components
     */
    public @Nullable String nameOf(long id, @Nullable BitSet among) {
        for (Naming naming : namings) {
            Object value =
                    among == null || among.get(naming.component().index()) ? world.read(id, naming.component()) : null;
            if (value != null && naming.form().read(value, naming.field()) instanceof String text && !text.isEmpty()) {
                return shorten(text, LONGEST_NAME);
            }
        }
        return null;
    }

    private static String shorten(String text, int most) {
        return text.codePointCount(0, text.length()) <= most
                ? text
                : text.substring(0, text.offsetByCodePoints(0, most)) + "…";
    }

    List<String> kindOf(long id, BitSet among) {
        return ofTheGame.stream()
                .filter(type -> among.get(type.index()) && world.read(id, type) != null)
                .map(ComponentType::name)
                .toList();
    }

    /** The next few in id order. {@code next} is where to go on from, until there are no more. */
    public JsonNode page(Lens lens, @Nullable String component, long after) {
        ComponentType wanted = component == null ? null : world.components().named(component);
        if (component != null && wanted == null) {
            throw new NoSuchElementException("the game has no component named " + component);
        }
        Column<?> column = wanted == null ? lens.candidates() : world.column(wanted);
        List<Long> ids = new ArrayList<>();
        long id = column.after(after);
        for (; id > 0 && ids.size() < PAGE; id = column.after(id)) {
            if (lens.candidates().get(id) != null) {
                ids.add(id);
            }
        }
        ObjectNode json = NODES.objectNode().put("next", id > 0 ? ids.get(ids.size() - 1) : null);
        ArrayNode entities = json.putArray("entities");
        lens.look(ids).forEach((each, components) -> {
            if (wanted == null || components.get(wanted.index())) {
                ObjectNode entity = entities.addObject().put("id", each).put("name", nameOf(each, components));
                kindOf(each, components).forEach(entity.putArray("components")::add);
            }
        });
        return json;
    }

    /** Takes which of its components each viewer has. */
    public JsonNode describe(Entity entity, Map<Player, BitSet> viewers) {
        long id = entity.id();
        if (!world.exists(id)) {
            throw new NoSuchElementException(entity + " does not exist");
        }
        Ownership owner = world.ownership(id);
        ObjectNode json = NODES.objectNode()
                .put("id", id)
                .put("tick", world.tick())
                .put("name", nameOf(id, null))
                .put("zone", world.zone(id))
                .put("avatarOf", playerIn(id, world.components().avatar))
                .put("holder", playerIn(id, world.components().holder));
        json.putObject("owner")
                .put("role", owner.host() ? "host" : owner.onServer() ? "server" : "player")
                .put("player", owner.player().id())
                .put("epoch", owner.epoch());
        Place place = world.place(id);
        json.set(
                "place",
                place == null
                        ? null
                        : NODES.arrayNode().add(place.x()).add(place.y()).add(place.z()));
        ArrayNode components = json.putArray("components");
        for (ComponentType type : ofTheGame) {
            Object value = world.read(id, type);
            if (value != null) {
                components.add(describe(id, type, value));
            }
        }
        ArrayNode seenBy = json.putArray("viewers");
        viewers.forEach((player, seen) -> kindOf(id, seen)
                .forEach(seenBy.addObject().put("player", player.id()).putArray("components")::add));
        return json;
    }

    private long playerIn(long id, ComponentType column) {
        return world.read(id, column) instanceof Player player ? player.id() : 0;
    }

    private JsonNode describe(long id, ComponentType type, Object value) {
        ObjectNode json = NODES.objectNode().put("name", type.name());
        if (type.role() == ComponentDeclaration.Role.TIMER) {
            json.put("dueTick", (Long) world.read(id, type.due()));
        }
        JsonNode whole = Values.write(type.value(), value);
        String text = whole.toString();
        return text.length() <= LONGEST_VALUE
                ? json.set("value", whole)
                : json.put("beginning", shorten(text, LONGEST_VALUE));
    }
}
