package dev.sameworld.internal.game;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Simulation;
import dev.sameworld.SimulationOptions;
import dev.sameworld.SystemOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A game's deterministic systems and their options, as the builder collects them. */
public final class SimulationDeclaration implements SimulationOptions {
    public static final class SystemDeclaration implements SystemOptions {
        public final String name;
        public final Consumer<Simulation> rule;
        public final Set<Class<?>> reads = new LinkedHashSet<>();
        public final Set<Class<?>> writes = new LinkedHashSet<>();
        public int everySteps = 1;

        private SystemDeclaration(String name, Consumer<Simulation> rule) {
            this.name = name;
            this.rule = rule;
        }

        @Override
        public SystemOptions reads(Class<?>... components) {
            reads.addAll(List.of(components));
            return this;
        }

        @Override
        public SystemOptions writes(Class<?>... components) {
            writes.addAll(List.of(components));
            return reads(components);
        }

        @Override
        public SystemOptions every(int steps) {
            if (steps < 1) {
                throw new IllegalArgumentException("the interval of " + name + " is 1 step or more, not " + steps);
            }
            everySteps = steps;
            return this;
        }
    }

    public final List<SystemDeclaration> systems = new ArrayList<>();
    public Predicate<String> allowed = anyone -> true;
    public boolean diagnosed;
    public boolean streamed;
    public Duration resyncAfter = Duration.ofSeconds(30);

    public void add(String name, Consumer<Simulation> rule, Consumer<SystemOptions> configure) {
        if (systems.stream().anyMatch(system -> system.name.equals(name))) {
            throw new IllegalArgumentException("two simulated systems are named " + name + "; rename one");
        }
        SystemDeclaration system = new SystemDeclaration(name, requireNonNull(rule, "rule"));
        configure.accept(system);
        systems.add(system);
    }

    boolean touches(Class<?> component) {
        return systems.stream().anyMatch(system -> system.reads.contains(component));
    }

    @Override
    public SimulationOptions allow(Predicate<String> identity) {
        allowed = requireNonNull(identity, "identity");
        return this;
    }

    @Override
    public SimulationOptions diagnosed() {
        diagnosed = true;
        return this;
    }

    @Override
    public SimulationOptions streamed() {
        streamed = true;
        return this;
    }

    @Override
    public SimulationOptions resyncAfter(Duration behind) {
        resyncAfter = ComponentDeclaration.requireInterval("resyncAfter", behind);
        return this;
    }

    public SimulationDeclaration copy() {
        SimulationDeclaration copy = new SimulationDeclaration();
        copy.systems.addAll(systems);
        copy.allowed = allowed;
        copy.diagnosed = diagnosed;
        copy.streamed = streamed;
        copy.resyncAfter = resyncAfter;
        return copy;
    }
}
