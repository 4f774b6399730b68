package dev.sameworld.internal.simulation;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.internal.game.StepState;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs steps on one world. The room, each client and a client's replay all use this, which is why they agree. */
public final class Stepper {
    /** Told of a step's parts in order. */
    public interface Listener {
        /** The step's own number has risen. */
        void began(ChangeLog log);

        /** The log is empty if the system threw. A refusal is no failure. */
        void ran(Plan.SimulatedSystem system, ChangeLog log, @Nullable Throwable failure);
    }

    private final WorldState world;
    private final Plan plan;
    private final boolean inTheRoom;

    Stepper(Plan plan, WorldState world, boolean inTheRoom) {
        this.plan = plan;
        this.world = world;
        this.inTheRoom = inTheRoom;
    }

    /** Runs steps that nobody is to hear of. What they throw was reported when they first ran. */
    public static void runTo(long step, Plan plan, WorldState world) {
        Stepper stepper = new Stepper(plan, world, false);
        Listener nobody = new Listener() {
            @Override
            public void began(ChangeLog log) {}

            @Override
            public void ran(Plan.SimulatedSystem system, ChangeLog log, @Nullable Throwable failure) {}
        };
        while (world.step() < step) {
            stepper.step(nobody, null);
        }
    }

    /** Each system's writes are added to the traces, if there are any. */
    void step(Listener listener, @Nullable List<Trace> traces) {
        StepState now = StepTx.stateOf(world).plus(1, 0);
        ChangeLog counted = new ChangeLog(world);
        counted.write(Entity.WORLD.id(), world.components().steps, now);
        listener.began(counted);
        for (Plan.SimulatedSystem system : plan.systems) {
            if (now.step() % system.everySteps() == 0) {
                Sites sites = traces == null ? null : new Sites(system);
                StepTx tx = new StepTx(world, plan, system, inTheRoom, sites);
                Throwable failure = run(system, tx);
                if (traces != null) {
                    traces.add(new Trace(plan, now.step(), system, tx.log(), requireNonNull(sites)));
                }
                listener.ran(system, tx.log(), failure);
            }
        }
    }

    private static @Nullable Throwable run(Plan.SimulatedSystem system, StepTx tx) {
        try {
            system.rule().accept(tx);
            return null;
        } catch (Throwable failure) {
            tx.log().rollBack();
            return failure instanceof Refusal ? null : failure;
        } finally {
            tx.end();
        }
    }
}
