package dev.sameworld.examples.rails.tools;

import dev.sameworld.Entity;
import dev.sameworld.examples.rails.network.Building;
import dev.sameworld.examples.rails.network.Curve;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Leg;
import dev.sameworld.examples.rails.network.Node;
import dev.sameworld.examples.rails.network.Part;
import dev.sameworld.examples.rails.network.Pin;
import dev.sameworld.examples.rails.network.Span;
import dev.sameworld.examples.rails.network.Spot;
import dev.sameworld.examples.rails.network.Track;
import dev.sameworld.examples.rails.network.Track.Alongside;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Splits tracks, so that nothing moves. It takes spots and tapes as they were when it was made, and follows them through its own
 * cuts.
 */
final class Cutter {
    /** The track keeps its first part, and the rest is a new one. */
    private record Cut(Entity track, double at, Entity rest) {
        Spot follow(Spot spot) {
            return !spot.track().equals(track) ? spot : place(spot.at(), spot.at() > at);
        }

        Stream<Span> follow(Span span) {
            if (!span.track().equals(track)) {
                return Stream.of(span);
            }
            return span.straddles(at)
                    ? Stream.of(whole(new Span(track, span.start(), at)), whole(new Span(track, at, span.end())))
                    : Stream.of(whole(span));
        }

        /** For a span that lies on one side of the cut. */
        Span whole(Span span) {
            boolean beyond = span.spot(0.5).at() > at;
            return new Span(
                    beyond ? rest : track,
                    place(span.start(), beyond).at(),
                    place(span.end(), beyond).at());
        }

        private Spot place(double old, boolean beyond) {
            Span half = beyond ? new Span(track, at, 1) : new Span(track, 0, at);
            return new Span(beyond ? rest : track, 0, 1).spot(half.fractionAt(old));
        }
    }

    private final Draft draft;
    private final List<Cut> cuts = new ArrayList<>();

    Cutter(Draft draft) {
        this.draft = draft;
    }

    /** Returns the node at the spot, after making one if there was none. */
    Entity cut(Spot spot) {
        Spot now = spot;
        for (Cut cut : cuts) {
            now = cut.follow(now);
        }
        return split(now);
    }

    /** Cuts at both ends of the tape, and returns the whole tracks that it then consists of. */
    List<Leg> cutOut(Tape tape) {
        cut(tape.start());
        cut(tape.end());
        List<Span> spans = tape.spans();
        for (Cut cut : cuts) {
            spans = spans.stream().flatMap(cut::follow).toList();
        }
        return spans.stream().map(Span::leg).toList();
    }

    private Entity split(Spot spot) {
        return Tape.nodeAt(draft, spot).orElseGet(() -> {
            // Children go first, and theirs before them, so that each then lies on one side of its parent's cut.
            draft.children(spot.track()).forEach((child, how) -> {
                if (how.span().straddles(spot.at())) {
                    split(new Spot(child, how.span().fractionAt(spot.at())));
                }
            });
            Cut cut = halve(spot.track(), spot.at());
            draft.referrers(spot.track(), Part.class).forEach((entity, part) -> draft.set(entity, reattach(part, cut)));
            cuts.add(cut);
            return draft.track(cut.rest()).from();
        });
    }

    private Cut halve(Entity entity, double at) {
        Track track = draft.track(entity);
        Curve curve = draft.curve(entity);
        Entity node =
                draft.add(track.alongside().<Part>map(how -> how.pin(at)).orElseGet(() -> Node.at(curve.pose(at))));
        Track rest = piece(track, curve, at, 1, node, track.to());
        Track first = piece(track, curve, 0, at, track.from(), node);
        draft.set(entity, first.with(track.fittings().withSignal(true, false)));
        return new Cut(entity, at, draft.add(rest.with(track.fittings().withSignal(false, false))));
    }

    private static Track piece(Track track, Curve curve, double start, double end, Entity from, Entity to) {
        return track.alongside()
                .map(how -> {
                    Span span = new Span(
                            how.span().track(),
                            how.span().spot(start).at(),
                            how.span().spot(end).at());
                    return Track.child(from, to, new Alongside(span, how.offset()), track.fittings());
                })
                .orElseGet(() -> Track.free(from, to, curve.between(start, end).bend(), track.fittings()));
    }

    private static Part reattach(Part part, Cut cut) {
        if (part instanceof Pin pin) {
            return new Pin(cut.follow(pin.spot()), pin.offset());
        } else if (part instanceof Building building) {
            return new Building(cut.follow(building.spot()), building.offset(), building.style());
        }
        Track child = (Track) part;
        Alongside how = child.alongside().orElseThrow();
        return Track.child(
                child.from(), child.to(), new Alongside(cut.whole(how.span()), how.offset()), child.fittings());
    }
}
