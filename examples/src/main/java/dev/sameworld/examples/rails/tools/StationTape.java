package dev.sameworld.examples.rails.tools;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Fittings;
import dev.sameworld.examples.rails.network.Leg;
import dev.sameworld.examples.rails.network.Network;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Span;
import dev.sameworld.examples.rails.network.Spot;
import dev.sameworld.examples.rails.network.Station;
import dev.sameworld.examples.rails.network.Track;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Makes a station of two platforms. Single track gets a passing loop, and double track a crossover at each end, so a train can
 * turn back at either. Trains keep to the right:
 *
 * <pre>
 *            ┌─◄════════──┐                 ─┬──◄════════──┬──◄─
 *          ──┴──════════►─┴──               ─►┴──════════►──┴───
 * </pre>
 */
public final class StationTape {
    /** The length of the switches at each end. */
    private static final double THROAT = 45;

    private static final double SHORTEST_PLATFORM = 60;

    /** One of the station's tracks, in the direction that trains take it: the nodes at its ends, and the platform between. */
    private record Road(Entity entry, List<Leg> platform, Entity exit) {
        Road reversed() {
            List<Leg> back = new ArrayList<>();
            platform.forEach(leg -> back.add(0, leg.reversed()));
            return new Road(exit, back, entry);
        }

        Entity platformStart(Network network) {
            return network.entry(platform.get(0));
        }
    }

    private StationTape() {}

    /** On single track, the loop goes on the given side. Returns the station. */
    public static Entity apply(Draft draft, Tape tape, boolean loopOnLeft, String name) {
        double length = tape.length(draft);
        if (length < 2 * THROAT + SHORTEST_PLATFORM) {
            throw new Refusal("a station needs " + (int) (2 * THROAT + SHORTEST_PLATFORM) + " m of track");
        }
        List<Spot> marks = List.of(
                tape.start(),
                Tape.snap(draft, tape.from(draft, 0, THROAT).spot(0)),
                Tape.snap(draft, tape.from(draft, 0, length - THROAT).spot(0)),
                tape.end());
        Entity station = draft.add(new Station(name));
        for (boolean onLeft : List.of(loopOnLeft, !loopOnLeft)) {
            List<Spot> across = marks.stream()
                    .flatMap(mark -> across(draft, tape, mark, onLeft))
                    .toList();
            if (across.size() == marks.size()) {
                Tape other = Tape.between(draft, across.get(0), across.get(3));
                Cutter cutter = new Cutter(draft);
                Road own = road(draft, cutter, tape, marks);
                Road beside = road(draft, cutter, other, across);
                onDoubleTrack(draft, station, onLeft ? own : beside, (onLeft ? beside : own).reversed());
                return station;
            } else if (!across.isEmpty()) {
                throw new Refusal("the second track must run the whole length of the station");
            }
        }
        onSingleTrack(draft, station, road(draft, new Cutter(draft), tape, marks), loopOnLeft);
        return station;
    }

    private static void onSingleTrack(Draft draft, Entity station, Road own, boolean loopOnLeft) {
        Tape platform = new Tape(own.platform().stream().map(Leg::span).toList());
        Road loop = new Road(own.entry(), ParallelTape.apply(draft, platform, loopOnLeft), own.exit());
        Laying.join(draft, loop.entry(), loop.platformStart(draft));
        Laying.join(draft, loop.exit(), loop.reversed().platformStart(draft));
        fitPlatform(draft, station, loopOnLeft ? own : loop);
        fitPlatform(draft, station, (loopOnLeft ? loop : own).reversed());
    }

    private static void onDoubleTrack(Draft draft, Entity station, Road up, Road down) {
        for (Road road : List.of(up, down)) {
            Point inwards = draft.pose(road.platformStart(draft))
                    .point()
                    .minus(draft.pose(road.entry()).point());
            for (Leg leg : draft.leaving(road.entry())) {
                if (draft.curve(leg.span()).pose(0).direction().dot(inwards) < 0) {
                    Signalling.set(draft, leg.reversed(), true);
                }
            }
            fitPlatform(draft, station, road);
        }
        Laying.join(draft, up.platformStart(draft), down.exit());
        Laying.join(draft, down.platformStart(draft), up.exit());
    }

    /** Its one signal is at its far end, so any that stood along it go. */
    private static void fitPlatform(Draft draft, Entity station, Road road) {
        for (Leg leg : road.platform()) {
            if (draft.track(leg.track()).fittings().platform().isPresent()) {
                throw new Refusal("there is a station there already");
            }
            draft.refit(
                    leg.track(),
                    fittings -> Fittings.bare(fittings.kind())
                            .withPlatform(Optional.of(new Fittings.Platform(station, !leg.forward()))));
        }
        Signalling.set(draft, road.platform().get(road.platform().size() - 1), true);
    }

    private static Road road(Draft draft, Cutter cutter, Tape tape, List<Spot> marks) {
        List<Entity> nodes = marks.stream().map(cutter::cut).toList();
        List<Leg> legs = cutter.cutOut(tape);
        List<Entity> entries = legs.stream().map(draft::entry).toList();
        int first = entries.indexOf(nodes.get(1));
        int last = entries.indexOf(nodes.get(2));
        if (first < 0 || last <= first) {
            throw new Refusal("the two tracks must run side by side, with no switches between");
        }
        return new Road(nodes.get(0), legs.subList(first, last), nodes.get(3));
    }

    /** The spot level with a mark, on the child or the parent that lies next to the tape there. */
    private static Stream<Spot> across(Network network, Tape tape, Spot mark, boolean onLeft) {
        List<Spot> found = new ArrayList<>();
        for (Span span : tape.spans()) {
            if (span.track().equals(mark.track()) && span.covers(mark.at())) {
                double wanted = span.left(onLeft ? Track.SPACING : -Track.SPACING);
                network.children(span.track()).forEach((child, how) -> {
                    if (how.offset() == wanted && how.span().covers(mark.at())) {
                        found.add(new Span(child, 0, 1).spot(how.span().fractionAt(mark.at())));
                    }
                });
                network.track(span.track())
                        .alongside()
                        .filter(how -> how.span().left(-how.offset()) == wanted)
                        .ifPresent(how -> found.add(how.span().spot(mark.at())));
            }
        }
        return found.stream().limit(1);
    }
}
