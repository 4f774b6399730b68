package dev.sameworld.cli.connect;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.replica.Callbacks;
import dev.sameworld.internal.replica.ClientSession;
import dev.sameworld.internal.world.ChangeLog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Tells the transcript what the player sees: the first view, then each update's net change and its events. */
final class Watcher {
    private final ClientSession session;
    private final Transcript transcript;

    /** The game's own, without the engine's. */
    private final List<ComponentType> components;

    Watcher(ClientSession session, Transcript transcript) {
        this.session = session;
        this.transcript = transcript;
        this.components = session.state().components().replicated().stream()
                .filter(type -> type.role() != ComponentDeclaration.Role.ENGINE)
                .toList();
    }

    void start() {
        Player player = session.seat().player();
        transcript.joined(player.id(), session.state().avatar(player).id());
        ObjectNode singletons = whole(Entity.WORLD.id());
        if (!singletons.isEmpty()) {
            transcript.set(session.state().tick(), Entity.WORLD.id(), singletons);
        }
        session.confirmed()
                .entities()
                .forEach(entity -> transcript.set(session.state().tick(), entity.id(), whole(entity.id())));
        transcript.ready();
        session.callbacks.onUpdate.add(this::update);
        session.callbacks.onEvent.add(this::event);
        session.callbacks.onDrop.add(transcript::dropped);
        session.callbacks.onRejoin.add(room -> transcript.rejoined(
                room,
                session.seat().player().id(),
                session.state().avatar(session.seat().player()).id()));
    }

    private ObjectNode whole(long id) {
        ObjectNode set = JsonNodeFactory.instance.objectNode();
        for (ComponentType type : components) {
            Object value = session.state().read(id, type);
            if (value != null) {
                set.set(type.name(), JsonWriter.write(type.value().type(), value));
            }
        }
        return set;
    }

    private void update(ChangeLog log) {
        Map<Long, Map<ComponentType, ChangeLog.Change>> firstChanges = new TreeMap<>();
        for (ChangeLog.Change change : log.changes()) {
            firstChanges.computeIfAbsent(change.id(), id -> new HashMap<>()).putIfAbsent(change.type(), change);
        }
        firstChanges.forEach(this::entity);
    }

    private void entity(long id, Map<ComponentType, ChangeLog.Change> firstChanges) {
        ChangeLog.Change life = firstChanges.get(session.state().components().alive);
        boolean existed = life == null || life.before() != null;
        if (existed && session.state().exists(id)) {
            changed(id, firstChanges);
        } else if (existed) {
            transcript.gone(session.state().tick(), id);
        } else if (session.state().exists(id)) {
            transcript.set(session.state().tick(), id, whole(id));
        }
    }

    private void changed(long id, Map<ComponentType, ChangeLog.Change> firstChanges) {
        ObjectNode set = JsonNodeFactory.instance.objectNode();
        List<String> unset = new ArrayList<>();
        for (ComponentType type : components) {
            ChangeLog.Change first = firstChanges.get(type);
            Object value = session.state().read(id, type);
            if (first == null || Objects.equals(first.before(), value)) {
                continue;
            }
            if (value == null) {
                unset.add(type.name());
            } else {
                set.set(type.name(), JsonWriter.write(type.value().type(), value));
            }
        }
        if (!set.isEmpty()) {
            transcript.set(session.state().tick(), id, set);
        }
        if (!unset.isEmpty()) {
            transcript.unset(session.state().tick(), id, unset);
        }
    }

    private void event(Callbacks.Event event) {
        ValueType type =
                requireNonNull(session.types().events().named(event.name())).value();
        transcript.event(session.state().tick(), event.name(), JsonWriter.write(type.type(), event.value()));
    }
}
