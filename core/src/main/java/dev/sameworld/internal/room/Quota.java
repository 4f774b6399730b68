package dev.sameworld.internal.room;

import dev.sameworld.Refusal;
import dev.sameworld.internal.world.WorldState;
import java.util.function.LongSupplier;

/** How much of something one connection may ask of the room in each second of the room's clock. */
final class Quota {
    private final WorldState world;
    private final long most;
    private final String reason;
    private long second;
    private long spent;

    Quota(WorldState world, long most, String reason) {
        this.world = world;
        this.most = most;
        this.reason = reason;
    }

    /** Refuses once this second's share has gone. The amount is worked out only if it has not, as that may be the cost. */
    void spend(LongSupplier amount) {
        requireSome(Refusal.Kind.REFUSED);
        charge(amount.getAsLong());
    }

    void charge(long amount) {
        spent += amount;
    }

    void requireSome(Refusal.Kind otherwise) {
        long now = world.tick() / world.ticks().perSecond();
        spent = now == second ? spent : 0;
        second = now;
        if (spent >= most) {
            throw new Refusal(otherwise, reason, null);
        }
    }
}
