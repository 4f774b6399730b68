package dev.sameworld.rails.draw;

import dev.sameworld.Entity;
import dev.sameworld.examples.rails.network.Building;
import dev.sameworld.examples.rails.network.Fittings;
import dev.sameworld.examples.rails.network.Network;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Pose;
import dev.sameworld.examples.rails.network.Track;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tracks, platforms and buildings. It draws any network: the world's, or a tool's preview. */
public final class TrackArt {
    /** Where a shadow falls, from what casts it. */
    static final Point SHADOW = new Point(2, -2);

    private static final double STEP = 5;

    private final Sketch sketch;
    private final Network network;
    private final boolean closeUp;

    /** Close up, a track has sleepers and two rails. */
    public TrackArt(Sketch sketch, Network network, boolean closeUp) {
        this.sketch = sketch;
        this.network = network;
        this.closeUp = closeUp;
    }

    /** It goes over the parts layer by layer, so that at a switch no track's ballast hides another's rails. */
    public void draw(Collection<Entity> parts) {
        Map<Entity, List<Pose>> tracks = new LinkedHashMap<>();
        List<Entity> placed = parts.stream().filter(network::isPlaced).toList();
        placed.stream()
                .filter(part -> network.find(part, Track.class).isPresent())
                .forEach(track -> tracks.put(track, network.curve(track).poses(STEP)));
        placed.forEach(part -> network.find(part, Building.class).ifPresent(this::building));
        tracks.forEach((track, poses) -> structure(network.track(track).fittings(), poses));
        tracks.forEach((track, poses) -> bed(network.track(track).fittings(), poses));
        tracks.forEach(
                (track, poses) -> rails(track, network.track(track).fittings().kind(), poses));
    }

    /** Tints a track or a building. */
    public void highlight(Entity part, int colour) {
        if (!network.isPlaced(part)) {
            return;
        }
        network.find(part, Track.class)
                .ifPresent(track -> sketch.band(network.curve(part).poses(STEP), 0, Track.SPACING, colour));
        network.find(part, Building.class).ifPresent(building -> sketch.box(network.pose(building), 26, 24, 4, colour));
    }

    /** As a plan, and not as something that has been built. */
    public void pencil(Entity part, int colour) {
        highlight(part, Sketch.faded(colour, 0x60));
        network.find(part, Track.class)
                .filter(track -> network.isPlaced(part))
                .ifPresent(track -> sketch.dashes(network.curve(part).poses(2 * STEP), 4, colour));
    }

    private void structure(Fittings fittings, List<Pose> poses) {
        if (fittings.kind() == Fittings.Kind.VIADUCT) {
            sketch.band(
                    poses.stream()
                            .map(pose -> new Pose(pose.point().plus(SHADOW, 2.5), pose.direction()))
                            .toList(),
                    0,
                    12,
                    0x00000022);
            sketch.band(poses, 0, 14, 0x8d8674ff);
            for (int i = 2; i < poses.size(); i += 5) {
                sketch.box(poses.get(i), 3.5, 18, 0, 0x8d8674ff);
            }
        }
    }

    private void bed(Fittings fittings, List<Pose> poses) {
        if (fittings.kind() != Fittings.Kind.TUNNEL) {
            sketch.band(poses, 0, 10.5, 0xd9d1bdff);
        }
        fittings.platform().ifPresent(platform -> {
            double side = platform.onLeft() ? 1 : -1;
            sketch.band(poses, 9 * side, 10, 0xa39b88ff);
            sketch.band(poses, 9 * side, 8, 0xfbf7ecff);
            sketch.band(poses, 5.7 * side, 0.7, 0xf2c14eff);
        });
    }

    private void rails(Entity track, Fittings.Kind kind, List<Pose> poses) {
        int colour = kind == Fittings.Kind.EXPRESS ? 0x2c5aa0ff : 0x4b5160ff;
        if (kind == Fittings.Kind.TUNNEL) {
            sketch.dashes(poses, 2.6, 0x4b516080);
        } else if (closeUp) {
            network.curve(track).poses(2.5).stream().skip(1).forEach(pose -> sketch.box(pose, 1, 6.4, 0, 0xa8957aff));
            sketch.band(poses, 1.8, 0.7, colour);
            sketch.band(poses, -1.8, 0.7, colour);
        } else {
            sketch.band(poses, 0, 2.6, colour);
        }
    }

    private void building(Building building) {
        Pose pose = network.pose(building);
        // Taken from its place, so that a preview and an undo show the same building.
        int variant = Math.floorMod(
                Math.round(pose.point().x()) * 7 + Math.round(pose.point().y()) * 13, 3);
        switch (building.style()) {
            case HOUSE ->
                roof(
                        pose,
                        13 + 2 * variant,
                        12,
                        List.of(0xe58e6bff, 0xd9a066ff, 0xd77a6aff).get(variant));
            case FLATS -> roof(pose, 20, 15 + variant, 0xf3e9d7ff);
            case WORKS -> roof(pose, 22, 18 + variant, 0x9db0c4ff);
        }
    }

    private void roof(Pose pose, double length, double depth, int colour) {
        Pose east = new Pose(pose.point(), pose.direction().facing(new Point(1, 1)));
        sketch.box(new Pose(pose.point().plus(SHADOW, 1), pose.direction()), length, depth, 0, 0x00000028);
        sketch.box(east, length, depth, 0, colour);
        sketch.box(east.shifted(-depth / 4), length, depth / 2, 0, 0x40101026);
    }
}
