package dev.sameworld.cli.replay;

import dev.sameworld.cli.terminal.Failure;
import dev.sameworld.internal.recording.Event;
import dev.sameworld.internal.recording.Head;
import dev.sameworld.internal.recording.Part;
import dev.sameworld.internal.recording.RecordedColumns;
import dev.sameworld.internal.type.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** The options that narrow a command to some entities and components. */
final class Selection {
    @Option(
            names = "--entity",
            paramLabel = "ID",
            split = ",",
            description = "Only these entities. Entity 1 has the singletons.")
    List<Long> entities = new ArrayList<>();

    @Option(names = "--component", paramLabel = "NAME", split = ",", description = "Only these components or events.")
    List<String> components = new ArrayList<>();

    @Option(names = "--engine", description = "Also the engine's own parts, such as $$owner and $$zone.")
    boolean engine;

    /** A misspelt name would otherwise pass for one that nothing has. */
    void requireKnownTo(List<Head> heads) {
        Set<String> known = new LinkedHashSet<>();
        for (Head head : heads) {
            known.addAll(head.parts().keySet());
            head.schema().events().forEach(event -> known.add(event.name()));
        }
        known.add(Part.CHUNKS);
        for (String name : components) {
            if (!known.contains(name)) {
                throw new Failure("no component or event is named " + name, "choose from " + String.join(", ", known));
            }
        }
    }

    boolean namesComponents() {
        return !components.isEmpty();
    }

    boolean has(Part part) {
        return namesComponents() ? components.contains(part.name()) : engine || part.inGame();
    }

    /** Comparisons also cover which entities exist, and the cells of grids. */
    boolean compares(Part part) {
        return has(part)
                || (!namesComponents() && (part.holdsChunks() || part.name().equals(RecordedColumns.ALIVE)));
    }

    boolean has(long id) {
        return entities.isEmpty() || entities.contains(id);
    }

    boolean has(Event event, Schema.Message type) {
        Set<Long> named = new HashSet<>(Set.of(event.at().id()));
        type.type().forEachEntity(event.wire(), named::add);
        return (!namesComponents() || components.contains(type.name()))
                && named.stream().anyMatch(this::has);
    }
}
