package dev.sameworld.internal.prediction;

import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.World;
import dev.sameworld.internal.grid.ChunkMissing;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.Past;
import dev.sameworld.internal.world.PastWorld;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a layer's rules on a client, each in a transaction of its own. */
final class Guesser {
    /** Stand-ins for ids that the server has yet to choose. No room gets this far, and players' ids lie above. */
    private static final long FIRST_STAND_IN = (1L << 52) - (1L << 32);

    private final WorldState world;
    private final Drawing drawing;
    private final Supplier<Player> player;
    private final BiConsumer<String, Throwable> onFailure;
    private final Consumer<Supplier<Prediction>> onPrediction;
    private final IdPool ids;

    Guesser(
            WorldState world,
            IdPool ids,
            Drawing drawing,
            Supplier<Player> player,
            BiConsumer<String, Throwable> onFailure,
            Consumer<Supplier<Prediction>> onPrediction) {
        this.world = world;
        this.ids = ids;
        this.drawing = drawing;
        this.player = player;
        this.onFailure = onFailure;
        this.onPrediction = onPrediction;
    }

    /** Only the first run can take ids, since the claim leaves with the command or step. */
    void run(Layer layer, boolean first) {
        long confirmedTick = world.tick();
        world.setTick(Math.max(layer.tick, confirmedTick + 1));
        endTimers(layer);
        List<Long> unused = List.copyOf(layer.claim);
        for (Layer.Rule rule : layer.rules) {
            Guess tx = new Guess(layer, first);
            tx.claim(unused);
            try {
                rule.run().accept(tx);
                layer.logs.add(tx.log());
                layer.claim.addAll(tx.taken);
                unused = tx.unusedClaim();
                tx.tell(rule, null);
            } catch (Throwable failure) {
                tx.log().rollBack();
                tx.taken.forEach(ids::add);
                if (isAMistake(failure, first)) {
                    onFailure.accept("the prediction of " + rule.type().name(), failure);
                }
                tx.tell(rule, failure);
            } finally {
                tx.end();
            }
        }
        world.setTick(confirmedTick);
    }

    /** Others' timers end when the server says, along with whatever their handlers do. */
    private void endTimers(Layer layer) {
        ChangeLog log = new ChangeLog(world);
        for (WorldState.Due due : world.timersDueBefore(world.tick())) {
            if (player.get().equals(world.read(due.id(), world.components().holder))
                    && !due.timer().writtenByOwner()) {
                log.write(due.id(), due.timer().due(), null);
                log.write(due.id(), due.timer(), null);
            }
        }
        layer.logs.add(log);
    }

    /**
     * In ordinary play an entity may go from under a layer, and a player's avatar goes before they have heard that they are leaving.
     * If the room's run misses it too, the room's log says so.
     */
    private boolean isAMistake(Throwable failure, boolean first) {
        if (failure instanceof Refusal || failure instanceof ChunkMissing) {
            return false;
        }
        return !(failure instanceof NoSuchElementException)
                || (first && !world.avatar(player.get()).equals(Entity.NONE));
    }

    private final class Guess extends ClientTx {
        private final Layer layer;
        private final boolean first;
        private final List<Long> taken = new ArrayList<>();

        Guess(Layer layer, boolean first) {
            super(world);
            this.layer = layer;
            this.first = first;
        }

        void tell(Layer.Rule rule, @Nullable Throwable failure) {
            if (first) {
                onPrediction.accept(() -> describe(rule, failure));
            }
        }

        /** The world without this rule's writes, which are no part of what its player saw. */
        private WorldState found() {
            List<ChangeLog.Change> changes = log().changes();
            WorldState before = world.snapshot();
            for (int i = changes.size() - 1; i >= 0; i--) {
                ChangeLog.Change change = changes.get(i);
                before.write(change.id(), change.type(), change.before());
            }
            return before;
        }

        private Prediction describe(Layer.Rule rule, @Nullable Throwable failure) {
            List<ChangeLog.Change> changes = List.copyOf(log().changes());
            WorldState before = found();
            Past seen = layer.seen == null ? new DrawnPast(before, drawing) : layer.seen;
            return new Prediction(rule.type(), rule.message(), player.get(), before, seen, taken, changes, failure);
        }

        @Override
        public long takeId() {
            Long id = first && layer.claim.size() + taken.size() < Protocol.MAX_IDS_IN_A_CLAIM ? ids.take() : null;
            if (id == null) {
                return Math.max(
                        FIRST_STAND_IN, world.column(world.components().alive).last() + 1);
            }
            taken.add(id);
            return id;
        }

        @Override
        public double seconds() {
            return 1.0 / state().ticks().perSecond();
        }

        @Override
        public boolean predicting() {
            return true;
        }

        @Override
        public World seenBy(Player viewer) {
            requireSelf(viewer, "seenBy");
            layer.seen = layer.seen == null ? new DrawnPast(found(), drawing) : layer.seen;
            return new PastWorld(this, viewer, layer.seen);
        }

        @Override
        public boolean sees(Player viewer, Entity entity, Class<?> type) {
            requireSelf(viewer, "sees");
            return has(entity, type);
        }

        private void requireSelf(Player viewer, String method) {
            if (!viewer.equals(player.get())) {
                throw unavailable(method + " for another player");
            }
        }

        @Override
        protected Misuse unavailable(String method) {
            return new Misuse("a client cannot predict tx." + method + "; call it under if (!tx.predicting())");
        }

        /** The server's run has the effect. */
        @Override
        protected void effect(String method) {}
    }
}
