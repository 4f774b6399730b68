package dev.sameworld.internal.room;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.save.Bundle;
import dev.sameworld.internal.wire.BitReader;
import java.util.Optional;

/** A traveller, as the room that they are leaving sends them: to a room of this server, or in a parcel to another node. */
final class Offer extends Landing {
    private final Room source;

    /** False only while it is certain that no room has taken the traveller in. */
    private volatile boolean mayHaveArrived;

    Offer(Room source, Records records, Bundle cargo, boolean madeBefore) {
        super(new Traveller(
                source.game,
                Traveller.keyOf(source),
                records.player(),
                requireNonNull(records.member()).identity(),
                records.itinerary().trip().orElseThrow(),
                cargo));
        this.source = source;
        this.mayHaveArrived = madeBefore;
    }

    @Override
    public Creation create() {
        // A room that does not exist has taken nobody in, but an earlier parcel may still be on its way to it.
        mayHaveArrived = mayHaveArrived && source.directory.cluster != null;
        return super.create();
    }

    @Override
    void deciding() {
        mayHaveArrived = true;
    }

    @Override
    public void turnAway(Disconnected why) {
        // A stop leaves the trip in the save, to go on later. A drain may be long, and the player can play on
        // meanwhile.
        boolean stopping = why.reason() == Disconnected.Reason.SERVER_STOPPED && !source.directory.draining();
        if (mayHaveArrived || stopping) {
            retryLater();
        } else {
            answer(Optional.of(why.getMessage()));
        }
    }

    private void retryLater() {
        source.answer(() -> source.departures.retryLater(player));
    }

    @Override
    void answer(Optional<String> refusal) {
        source.answer(() -> source.departures.answered(this, refusal));
    }

    @Override
    public void goTo(Cluster cluster, String node) {
        byte[] parcel = Parcel.wrap(traveller);
        if (parcel.length > Cluster.MAX_PARCEL_BYTES) {
            turnAway(BitReader.tooLarge("the size of what is carried", parcel.length, Cluster.MAX_PARCEL_BYTES));
            return;
        }
        cluster.deliver(node, parcel).thenApply(Parcel.Reply::read).whenComplete((reply, failure) -> {
            switch (failure == null ? reply.fate() : Parcel.Fate.UNSETTLED) {
                case TAKEN -> answer(Optional.empty());
                case REFUSED -> answer(Optional.of(reply.why().getMessage()));
                case TURNED_AWAY -> turnAway(reply.why());
                case MISSED -> retryLater();
                case UNSETTLED -> {
                    mayHaveArrived = true;
                    retryLater();
                }
            }
        });
    }
}
