package dev.sameworld.internal.game;

import dev.sameworld.ComponentOptions;
import dev.sameworld.internal.form.FormCatalog;
import dev.sameworld.internal.grid.GridDeclaration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a builder has been told, not yet checked. */
public final class Declarations {
    public final String name;
    public final Settings settings;
    public final Rules rules;
    public final List<Consumer<FormCatalog>> shapes = new ArrayList<>();

    /** Each command and its result, if it has one. */
    public final Map<TypeKey, Optional<TypeKey>> commands = new LinkedHashMap<>();

    public final Set<TypeKey> inputs = new LinkedHashSet<>();
    public final Set<TypeKey> events = new LinkedHashSet<>();
    public final Set<TypeKey> refusals = new LinkedHashSet<>();
    public final Map<String, GridDeclaration> grids = new LinkedHashMap<>();
    public @Nullable SimulationDeclaration simulation;
    public @Nullable TypeKey options;
    public @Nullable TypeKey joinOptions;
    final Map<TypeKey, ComponentDeclaration> components = new LinkedHashMap<>();

    public Declarations(String name) {
        this(name, new Settings(), new Rules());
        if (!name.matches("[a-z0-9_-]{1,64}")) {
            throw new IllegalArgumentException(
                    "a game's name is 1 to 64 lower-case letters, digits, - or _, and '" + name + "' is not");
        }
    }

    private Declarations(String name, Settings settings, Rules rules) {
        this.name = name;
        this.settings = settings;
        this.rules = rules;
    }

    /** Declaring a component again adds to its options. */
    public void component(TypeKey type, ComponentDeclaration.Role role, Consumer<ComponentOptions> configure) {
        ComponentDeclaration earlier = components.get(type);
        if (earlier != null && earlier.role != role) {
            throw new IllegalArgumentException(
                    type.name() + " can be only one of a component, a singleton and a timer");
        }
        ComponentDeclaration declaration = earlier == null ? new ComponentDeclaration(role) : earlier.copy();
        configure.accept(declaration);
        components.put(type, declaration);
    }

    public Declarations copy() {
        Declarations copy = new Declarations(name, settings.copy(), rules.copy());
        copy.shapes.addAll(shapes);
        copy.commands.putAll(commands);
        copy.inputs.addAll(inputs);
        copy.events.addAll(events);
        copy.refusals.addAll(refusals);
        copy.components.putAll(components);
        copy.grids.putAll(grids);
        copy.simulation = simulation;
        copy.options = options;
        copy.joinOptions = joinOptions;
        return copy;
    }
}
