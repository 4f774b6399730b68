package dev.sameworld.examples.rails.tools;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.examples.rails.network.Curve;
import dev.sameworld.examples.rails.network.Leg;
import dev.sameworld.examples.rails.network.Network;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Span;
import dev.sameworld.examples.rails.network.Spot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A way along connected tracks, as a train could take it. Its spans run the tape's way, however their tracks were laid. */
public record Tape(List<Span> spans) {
    /** A spot this near a joint is taken to mean the joint. */
    private static final double SNAP = 4;

    private record Way(@Nullable Way before, Span span, double length, boolean arrives) {}

    /** The shortest tape from one spot to the other. */
    public static Tape between(Network network, Spot start, Spot end) {
        if (network.pose(start).point().distanceTo(network.pose(end).point()) < 1) {
            throw new Refusal("drag along the track");
        }
        Queue<Way> open = new PriorityQueue<>(Comparator.comparingDouble(Way::length));
        nodeAt(network, start)
                .map(node -> network.leaving(node).stream().map(Leg::span).toList())
                .orElseGet(
                        () -> List.of(new Span(start.track(), start.at(), 1), new Span(start.track(), start.at(), 0)))
                .forEach(span -> open.add(extend(network, null, span, end)));
        Set<Leg> done = new HashSet<>();
        while (!open.isEmpty()) {
            Way way = open.remove();
            if (way.arrives()) {
                Deque<Span> spans = new ArrayDeque<>();
                for (Way step = way; step != null; step = step.before()) {
                    spans.addFirst(step.span());
                }
                return new Tape(List.copyOf(spans));
            } else if (done.add(way.span().leg())) {
                network.after(way.span().leg()).forEach(next -> open.add(extend(network, way, next.span(), end)));
            }
        }
        throw new Refusal("no track leads from there to here");
    }

    private static Way extend(Network network, @Nullable Way before, Span span, Spot end) {
        boolean within = span.track().equals(end.track()) && span.straddles(end.at());
        Span taken = within ? new Span(span.track(), span.start(), end.at()) : span;
        double length =
                (before == null ? 0 : before.length()) + network.curve(taken).length();
        return new Way(
                before, taken, length, within || nodeAt(network, end).equals(Optional.of(network.exit(span.leg()))));
    }

    static Optional<Entity> nodeAt(Network network, Spot spot) {
        return new Span(spot.track(), 0, 1).straddles(spot.at())
                ? Optional.empty()
                : Optional.of(network.track(spot.track()).end(spot.at() > 0.5));
    }

    /** The nearby end of the track or of one of its children, if there is one, so that tools leave no slivers. */
    public static Spot snap(Network network, Spot spot) {
        List<Span> spans = new ArrayList<>(List.of(new Span(spot.track(), 0, 1)));
        network.children(spot.track()).values().forEach(child -> spans.add(child.span()));
        Point point = network.pose(spot).point();
        ToDoubleFunction<Spot> distance = other -> network.pose(other).point().distanceTo(point);
        return spans.stream()
                .flatMap(span -> Stream.of(span.spot(0), span.spot(1)))
                .filter(end -> distance.applyAsDouble(end) < SNAP)
                .min(Comparator.comparingDouble(distance))
                .orElse(spot);
    }

    public Spot start() {
        return spans.get(0).spot(0);
    }

    public Spot end() {
        return spans.get(spans.size() - 1).spot(1);
    }

    public double length(Network network) {
        return length(network, 0);
    }

    /** Measured so far to the left of the tape, which is shorter on the inside of a bend. */
    double length(Network network, double offset) {
        return spans.stream()
                .mapToDouble(span -> network.curve(span).shifted(offset).length())
                .sum();
    }

    /** The rest of the span that the tape is in after so many metres. Its start is the spot, and it knows the tape's direction. */
    Span from(Network network, double offset, double distance) {
        Function<Span, Curve> beside = span -> network.curve(span).shifted(offset);
        double left = distance;
        int i = 0;
        for (; i < spans.size() - 1 && left >= beside.apply(spans.get(i)).length(); i++) {
            left -= beside.apply(spans.get(i)).length();
        }
        Span span = spans.get(i);
        double fraction = Math.min(beside.apply(span).at(left), 1 - 1e-6);
        return new Span(span.track(), span.spot(fraction).at(), span.end());
    }

    /** How far to the left of the tape's end the point lies. */
    public double offsetOf(Network network, Point point) {
        return network.curve(spans.get(spans.size() - 1)).pose(1).offsetOf(point);
    }
}
