package dev.sameworld.server.internal.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameworld.internal.grid.Cells;
import dev.sameworld.internal.grid.GridDeclaration;
import dev.sameworld.internal.grid.GridShape;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A grid seen along the axis that a map leaves out: at each of a bounded number of spots, the nearest cell that is not 0. */
public final class Relief {
    private static final int MOST_SPOTS_A_SIDE = 160;

    /** The chunks that lie behind one another. */
    private record Stack(long across, long down) {}

    private final GridDeclaration grid;
    private final Frame frame;
    private final int depth;
    private final int[] sizes;
    private final Map<Stack, List<Cells>> stacks = new HashMap<>();
    private final long[] least = {Long.MAX_VALUE, Long.MAX_VALUE};
    private final long[] most = {Long.MIN_VALUE, Long.MIN_VALUE};

    private Relief(GridDeclaration grid, Frame frame) {
        this.grid = grid;
        this.frame = frame;
        this.depth = 3 - frame.across() - frame.down();
        this.sizes = new int[] {
            grid.shape().sizeX(), grid.shape().sizeY(), grid.shape().sizeZ()
        };
    }

    /** One for each of the zone's grids that has chunks loaded in the frame. */
    public static JsonNode of(WorldState world, String zone, Frame frame) {
        List<Relief> reliefs = world.components().grids().stream()
                .map(grid -> new Relief(grid, frame))
                .toList();
        world.column(world.components().chunks)
                .forEach((id, cells) -> reliefs.get(GridShape.numberOf(id)).add(id, (Cells) cells));
        ArrayNode json = JsonNodeFactory.instance.arrayNode();
        reliefs.stream()
                .filter(relief -> relief.grid.zone().equals(zone) && !relief.stacks.isEmpty())
                .forEach(relief -> relief.write(json.addObject()));
        return json;
    }

    private void add(long id, Cells cells) {
        long[] first = {firstCell(id, frame.across()), firstCell(id, frame.down())};
        int[] size = {sizes[frame.across()], sizes[frame.down()]};
        double edge = grid.cellSize();
        if (frame.touches(first[0] * edge, first[1] * edge, size[0] * edge, size[1] * edge)) {
            stacks.computeIfAbsent(stackAt(first[0], first[1]), stack -> new ArrayList<>())
                    .add(cells);
            for (int axis = 0; axis < 2; axis++) {
                least[axis] = Math.min(least[axis], first[axis]);
                most[axis] = Math.max(most[axis], first[axis] + size[axis]);
            }
        }
    }

    private long firstCell(long id, int axis) {
        return (long) GridShape.along(id, axis) * sizes[axis];
    }

    private Stack stackAt(long across, long down) {
        return new Stack(Math.floorDiv(across, sizes[frame.across()]), Math.floorDiv(down, sizes[frame.down()]));
    }

    private void write(ObjectNode json) {
        stacks.values().forEach(stack -> stack.sort(Comparator.comparingLong(cells -> -firstCell(cells.id, depth))));
        long step = 1 + (Math.max(most[0] - least[0], most[1] - least[1]) - 1) / MOST_SPOTS_A_SIDE;
        json.put("left", least[0] * grid.cellSize())
                .put("top", least[1] * grid.cellSize())
                .put("step", step * grid.cellSize())
                .put("columns", 1 + (most[0] - least[0] - 1) / step);
        ArrayNode values = json.putArray("values");
        ArrayNode heights = json.putArray("heights");
        for (long down = least[1]; down < most[1]; down += step) {
            for (long across = least[0]; across < most[0]; across += step) {
                Spot spot = lookDown(across, down);
                values.add(spot.value());
                heights.add(spot.height() * grid.cellSize());
            }
        }
    }

    private record Spot(int value, long height) {}

    private Spot lookDown(long across, long down) {
        int[] at = new int[3];
        at[frame.across()] = (int) across;
        at[frame.down()] = (int) down;
        for (Cells cells : stacks.getOrDefault(stackAt(across, down), List.of())) {
            for (at[depth] = sizes[depth] - 1; at[depth] >= 0; at[depth]--) {
                int value = cells.at(grid.shape().index(at[0], at[1], at[2]));
                if (value != 0) {
                    return new Spot(value, firstCell(cells.id, depth) + at[depth]);
                }
            }
        }
        return new Spot(0, 0);
    }
}
