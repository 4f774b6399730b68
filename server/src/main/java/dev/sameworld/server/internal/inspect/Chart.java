package dev.sameworld.server.internal.inspect;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameworld.Place;
import dev.sameworld.Player;
import dev.sameworld.internal.game.Location;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A map of one zone. Where there are too many entities to draw, it has a sample of them, and the density of them all. */
public final class Chart {
    public static final int MOST_POINTS = 4000;

    private static final int DENSITY_SIDE = 96;
    private static final int MOST_ZONES = 64;

    /** More names than this could not be read. */
    private static final int MOST_NAMED = 100;

    private final Lens lens;
    private final WorldState world;
    private final String zone;
    private final Frame frame;
    private final int[] density = new int[DENSITY_SIDE * DENSITY_SIDE];
    private final double[] least = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
    private final double[] most = {Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY};
    private final Set<String> zones = new TreeSet<>();
    private final List<Long> sample = new ArrayList<>();

    /** The sample has one entity in two to this power. */
    private int thinning;

    private int inFrame;

    public Chart(Lens lens, String zone, Frame frame) {
        this.lens = lens;
        this.world = lens.world();
        this.zone = zone;
        this.frame = frame;
    }

    /** Reads every entity's place once. */
    public void scan() {
        lens.candidates().forEach((id, present) -> {
            Place place = world.place(id);
            if (place != null && place.zone().equals(zone)) {
                add(id, place);
            } else if (place != null && zones.size() < MOST_ZONES) {
                zones.add(place.zone());
            }
        });
    }

    private void add(long id, Place place) {
        for (int axis = 0; axis < least.length; axis++) {
            least[axis] = Math.min(least[axis], Frame.along(place, axis));
            most[axis] = Math.max(most[axis], Frame.along(place, axis));
        }
        double x = Frame.along(place, frame.across());
        double y = Frame.along(place, frame.down());
        if (!frame.touches(x, y, 0, 0)) {
            return;
        }
        inFrame++;
        if (frame.bounded()) {
            density[frame.cell(x, y, DENSITY_SIDE)]++;
        }
        if (isSampled(id)) {
            sample.add(id);
        }
        while (sample.size() > MOST_POINTS && thinning < Long.SIZE) {
            thinning++;
            sample.removeIf(each -> !isSampled(each));
        }
    }

    /** By a hash of the id, so that the same entities are drawn from one frame to the next. Avatars go last of all. */
    private boolean isSampled(long id) {
        long hash = id * 0x9E3779B97F4A7C15L;
        hash = (hash ^ (hash >>> 32)) * 0xD6E8FEB86659FD93L;
        int rank = Long.numberOfLeadingZeros(hash);
        return rank >= thinning
                || (rank + Integer.SIZE >= thinning && world.read(id, world.components().avatar) != null);
    }

    public JsonNode toJson() {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("tick", world.tick());
        json.put("sampled", thinning > 0).put("inFrame", lens.exact() ? Integer.valueOf(inFrame) : null);
        if (least[0] <= most[0]) {
            zones.add(zone);
            Arrays.stream(least).forEach(json.putArray("least")::add);
            Arrays.stream(most).forEach(json.putArray("most")::add);
        }
        zones.forEach(json.putArray("zones")::add);
        if (thinning > 0 && frame.bounded() && lens.exact()) {
            Arrays.stream(density).forEach(json.putArray("density")::add);
        }
        addPoints(json);

        return json;
    }

    /** A point is its id, its two coordinates, its place in the kinds, its player or 0, and perhaps a name. */
    private void addPoints(ObjectNode json) {
        Entities entities = new Entities(world);
        Map<List<String>, Integer> kinds = new LinkedHashMap<>();
        ArrayNode points = json.putArray("points");
        Map<Long, BitSet> seen = lens.look(sample);
        Location location = world.components().location();
        seen.forEach((id, components) -> {
            if (!components.get(requireNonNull(location).component().index())) {
                return;
            }
            Place place = requireNonNull(world.place(id));
            Player player = (Player) world.read(id, world.components().avatar);
            points.addArray()
                    .add(id)
                    .add(Frame.along(place, frame.across()))
                    .add(Frame.along(place, frame.down()))
                    .add(kinds.computeIfAbsent(entities.kindOf(id, components), kind -> kinds.size()))
                    .add(player == null ? 0 : player.id())
                    .add(player != null || seen.size() <= MOST_NAMED ? entities.nameOf(id, components) : null);
        });
        ArrayNode names = json.putArray("kinds");
        kinds.keySet().forEach(kind -> kind.forEach(names.addArray()::add));
    }
}
