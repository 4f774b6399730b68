package dev.sameworld.internal.room;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.wire.Digests;
import dev.sameworld.internal.world.WorldState;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Random;

/**
 * One transaction's randomness: SHA-256 of a secret seed, a counter and the tick. The first two are data in the world, so they
 * roll back, and what a player has seen of the stream says nothing about the rest. Without the tick, a rule that refused on a
 * roll would get that same roll for ever.
 */
final class RoomRandom extends Random {
    static final int SEED_BYTES = 32;

    private record State(Bytes seed, long counter) {}

    private final transient Transaction tx;
    private final transient MessageDigest digest = Digests.sha256();
    private transient ByteBuffer block = ByteBuffer.allocate(0);
    private final boolean constructed;

    RoomRandom(Transaction tx) {
        super(0);
        this.tx = tx;
        this.constructed = true;
    }

    static void seed(WorldState world, byte[] seed) {
        world.write(Entity.WORLD.id(), world.components().randomState, new State(Bytes.copyOf(seed), 0));
    }

    @Override
    protected int next(int bits) {
        WorldState world = tx.world();
        if (!block.hasRemaining()) {
            ComponentType column = world.components().randomState;
            State state = (State) requireNonNull(world.read(Entity.WORLD.id(), column));
            tx.log().write(Entity.WORLD.id(), column, new State(state.seed(), state.counter() + 1));
            digest.update(state.seed().toArray());
            block = ByteBuffer.wrap(digest.digest(ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(state.counter())
                    .putLong(tx.tick())
                    .array()));
        }
        return block.getInt() >>> (Integer.SIZE - bits);
    }

    /** Random's own constructor calls this. */
    @Override
    public synchronized void setSeed(long seed) {
        if (constructed) {
            throw new UnsupportedOperationException("a room's randomness cannot be seeded; make a Random of your own");
        }
    }
}
