package dev.sameworld.client.internal;

import dev.sameworld.Drift;
import dev.sameworld.Entity;
import dev.sameworld.client.Client;
import dev.sameworld.client.Simulator;
import dev.sameworld.internal.replica.SimulationState;
import dev.sameworld.internal.simulation.Follower;
import java.util.function.Consumer;

record SessionSimulator(SimulationState simulation) implements Simulator {
    @Override
    public State state() {
        Follower follower = simulation.follower();
        if (follower == null) {
            return State.VIEWING;
        }
        return follower.streaming() ? State.STREAMING : follower.drifted() ? State.REPAIRING : State.IN_STEP;
    }

    @Override
    public long stepsBehind() {
        return simulation.stepsBehind();
    }

    @Override
    public Client.Subscription onDrift(Consumer<Drift> callback) {
        return simulation.session().callbacks.onDrift.add(callback)::run;
    }

    @Override
    public void corrupt(Entity entity, Object component) {
        simulation.corrupt(entity, component);
    }
}
