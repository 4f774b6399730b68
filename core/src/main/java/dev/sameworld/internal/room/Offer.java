package dev.sameworld.internal.room;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.internal.game.Itinerary;
import dev.sameworld.internal.game.Member;
import dev.sameworld.internal.save.Bundle;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A traveller, as put to the room that they are going to. That room decides once, saves its verdict with whatever it
 * took in, and only then answers. So the offer can be made again after any failure.
 */
final class Offer implements Visit {
    /** Time for the client to follow, however short the game's grace is. */
    private static final Duration LEAST_GRACE = Duration.ofSeconds(30);

    final Player player;
    final Itinerary.Trip trip;
    final Bundle cargo;
    private final Room source;
    private final String identity;

    /** False only while it is certain that no room has taken the traveller in. */
    private volatile boolean mayHaveArrived;

    Offer(Room source, Records traveller, Bundle cargo, boolean madeBefore) {
        this.source = source;
        this.player = traveller.player();
        this.identity = requireNonNull(traveller.member()).identity();
        this.trip = traveller.itinerary().trip().orElseThrow();
        this.cargo = cargo;
        this.mayHaveArrived = madeBefore;
    }

    @Override
    public Creation create() {
        mayHaveArrived = false;
        return new Creation(
                HostedGame.decodeOptions(source.game.definition.types().options(), null));
    }

    @Override
    public void turnAway(Disconnected why) {
        // A stop leaves the trip in the save, to go on later. A drain may be long, and the player can play on
        // meanwhile.
        boolean stopping = why.reason() == Disconnected.Reason.SERVER_STOPPED && !source.directory.draining();
        if (mayHaveArrived || stopping) {
            source.answer(() -> source.departures.retryLater(player));
        } else {
            answer(Optional.of(why.getMessage()));
        }
    }

    private void answer(Optional<String> refusal) {
        source.answer(() -> source.departures.answered(this, refusal));
    }

    @Override
    public void enter(Room room, Consumer<Disconnected> bounce) {
        room.lifeline.hold(this, this::turnAway);
        Consumer<Disconnected> leave = why -> {
            room.lifeline.release(this);
            bounce.accept(why);
        };
        Records.fetch(room, player, records -> enter(room, records, leave), leave);
    }

    private void enter(Room room, Records records, Consumer<Disconnected> bounce) {
        String problem = room.storage().problem();
        if (problem != null) {
            bounce.accept(Room.unavailable(problem));
            return;
        }
        Itinerary.Verdict earlier = records.itinerary().verdicts().get(keyOf(source));
        mayHaveArrived = true;
        Optional<String> refusal = earlier == null || earlier.trip() < trip.number()
                ? decide(room, records)
                : earlier.trip() == trip.number() ? earlier.refusal() : Optional.of("the player has travelled since");
        room.storage()
                .whenSaved(
                        () -> {
                            room.lifeline.require();
                            room.lifeline.release(this);
                            answer(refusal);
                        },
                        () -> turnAway(Room.unavailable("it has closed")));
    }

    private Optional<String> decide(Room room, Records records) {
        Disconnected refusal = records.member() != null && records.member().presence() == Member.Presence.TRAVELLING
                ? new Disconnected(Disconnected.Reason.REFUSED, "the player is still on the way out of that room")
                : records.obstacle(room, identity, false);
        if (refusal == null) {
            Throwable failure = room.rules.run("onArrive", tx -> takeIn(room, tx, records));
            if (failure == null) {
                return Optional.empty();
            }
            refusal = RuleRunner.turnedAway(failure, "the game failed to admit the player");
        }
        Optional<String> reason = Optional.of(refusal.getMessage());
        Itinerary itinerary = withVerdict(records.itinerary(), reason);
        room.rules.run("a refused arrival", tx -> {
            if (records.seat() != null) {
                tx.setItinerary(player, itinerary);
            } else {
                Bundle parked = records.parked() == null ? new Bundle(room.clock(), List.of()) : records.parked();
                tx.shelve(
                        Records.parkedGroup(player),
                        parked.with(new Bundle.Item(player.id(), room.world.components().itinerary, itinerary)));
            }
        });
        return reason;
    }

    private Itinerary withVerdict(Itinerary itinerary, Optional<String> refusal) {
        return itinerary.withVerdict(keyOf(source), new Itinerary.Verdict(trip.number(), refusal), this::goneForGood);
    }

    /** A temporary room's key has its name too, so that its verdict can be forgotten once it has closed. */
    private static String keyOf(Room room) {
        return room.saved ? room.id() : room.id() + "/" + room.name();
    }

    private boolean goneForGood(String key) {
        int slash = key.indexOf('/');
        return slash >= 0
                && source.directory
                        .find(source.gameName(), key.substring(slash + 1))
                        .filter(open -> keyOf(open).equals(key))
                        .isEmpty();
    }

    private void takeIn(Room room, Transaction tx, Records records) {
        if (records.seat() == null) {
            records.seat(room, tx, identity, false, Member.Presence.EXPECTED);
        }
        tx.setItinerary(player, withVerdict(records.itinerary().withTrip(null), Optional.empty()));
        tx.afterCommit(() -> requireNonNull(room.roster.find(player)).startGrace(LEAST_GRACE));
        if (trip.withAvatar()) {
            // The avatar that they left here stays theirs, as an ordinary entity.
            tx.log().write(tx.avatar(player).id(), room.world.components().avatar, null);
        }
        List<Entity> carried = tx.packing().receive(tx.packing().saved(cargo));
        carried.forEach(entity -> tx.setHolder(entity, player));
        room.maps.catchUp(tx, player);
        room.game.rules().onArrive.forEach(hook -> hook.handle(tx, player, carried));
    }
}
