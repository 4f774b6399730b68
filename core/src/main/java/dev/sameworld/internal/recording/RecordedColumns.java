package dev.sameworld.internal.recording;

import dev.sameworld.internal.form.ExactForms;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.form.Forms;
import dev.sameworld.internal.form.Mapper;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.Member;
import dev.sameworld.internal.save.SavedTypes;
import dev.sameworld.internal.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Which of a game's columns are recorded, and their exact forms. The engine's private ones are named one by one, so that none
 * that holds a secret is recorded by oversight.
 */
public final class RecordedColumns {
    public static final String ALIVE = "$alive";
    public static final String MEMBER = "$member";

    record Part(String name, ComponentType column, Form form, Mapper mapper) {
        Object toWire(Object value) {
            // An identity may be a person's name or address, and a replay has no use for it.
            return mapper.toWire(value instanceof Member member ? member.withoutIdentity() : value);
        }
    }

    final List<Part> parts = new ArrayList<>();
    final ComponentType chunks;

    RecordedColumns(GameDefinition game) {
        Components components = game.types().components();
        SavedTypes saved = new SavedTypes(game);
        add(ALIVE, components.alive, Forms.BOOLEAN);
        for (ComponentType type : components.replicated()) {
            if (type.source() == type) {
                add(type.name(), type, type.value().form());
            }
        }
        for (ComponentType type : List.of(components.audiences, components.member, components.steps)) {
            if (saved.saves(type)) {
                add(saved.nameOf(type), type, saved.formOf(type));
            }
        }
        chunks = components.chunks;
    }

    private void add(String name, ComponentType column, Form form) {
        Form exact = ExactForms.saved(form);
        parts.add(new Part(name, column, exact, exact.mapper(exact.type())));
    }

    Map<String, Type> types() {
        Map<String, Type> types = new LinkedHashMap<>();
        parts.forEach(part -> types.put(part.name(), part.form().type()));
        return types;
    }
}
