package dev.sameworld.server.internal.schema;

import dev.sameworld.Audience;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.GameTypes;
import dev.sameworld.internal.game.MessageTypes;
import dev.sameworld.internal.game.Rules;
import dev.sameworld.internal.game.Settings;
import dev.sameworld.internal.game.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** What a game has that its schema file lacks. The rules of owners and the host are not among it, as clients run those. */
public final class Omissions {
    private final List<String> lines = new ArrayList<>();

    private Omissions() {}

    public static List<String> of(GameDefinition game) {
        Omissions found = new Omissions();
        found.settings(game.settings());
        found.serverCode(game.rules());
        found.note(game.simulation() != null, "the simulation is left out, as it needs code on the server");
        game.types().components().replicated().forEach(type -> found.component(type, game.rules()));
        game.schema().grids().forEach(grid -> found.runsOnServer("grid " + grid.name()));
        found.messages(game.types(), game.rules(), game.settings());
        return List.copyOf(found.lines);
    }

    private void settings(Settings settings) {
        note(!settings.content.defaults().isEmpty(), "content packages are left out, so no room pins one");
        note(
                !settings.acceptedVersions.equals(Settings.EVERY_VERSION),
                "the test of acceptVersions is code, so every version gets in; list them as \"acceptVersions\"");
        note(
                !settings.mayCreate.equals(Settings.EVERY_REQUEST),
                "the test of mayCreate is code, so anyone may create any room; list them as \"rooms\"");
        note(
                settings.savedRooms != null && !settings.savedRooms.equals(Settings.EVERY_ROOM),
                "the test of saved is code, so every room is saved");
        note(
                settings.reservedHost != null,
                "the test of hostedBy is code; give the server the host's secret or subject");
    }

    private void serverCode(Rules rules) {
        Map<String, List<?>> hooks = new TreeMap<>(Map.ofEntries(
                Map.entry("onCreate", rules.onCreate),
                Map.entry("onOpen", rules.onOpen),
                Map.entry("onClose", rules.onClose),
                Map.entry("onFirstJoin", rules.onFirstJoin),
                Map.entry("onReturn", rules.onReturn),
                Map.entry("onDrop", rules.onDrop),
                Map.entry("onLeave", rules.onLeave),
                Map.entry("onSpectate", rules.onSpectate),
                Map.entry("onArrive", rules.onArrive),
                Map.entry("onTravelRefused", rules.onTravelRefused),
                Map.entry("onMapChange", rules.onMapChange),
                Map.entry("onOwnerWrite", rules.onOwnerWrite),
                Map.entry("onEdit", rules.onEdit),
                Map.entry("onTake", rules.onTake)));
        hooks.values().removeIf(List::isEmpty);
        hooks.keySet().forEach(this::runsOnServer);
        rules.systems.forEach(system -> runsOnServer(system.label()));
        rules.maps.keySet().forEach(map -> runsOnServer("map " + map));
        rules.migrations.keySet().forEach(number -> runsOnServer("migration " + number));
        rules.roomObjects.keySet().forEach(type -> runsOnServer("room object " + type.getSimpleName()));
    }

    private void component(ComponentType type, Rules rules) {
        if (!ComponentReader.SECTIONS.containsKey(type.role())) {
            return;
        }
        Audience audience = type.audience();
        note(
                !audience.everyone()
                        && !(audience.players().isEmpty() && audience.groups().isEmpty()),
                "the players and groups in the audience of " + type.name() + " are left out, and will not see it");
        note(type.rewindable(), type.name() + " is not rewindable, as only the server's code can rewind");
        if (!type.writtenByOwner() && rules.timers.containsKey(type.value().javaClass())) {
            runsOnServer("the handler of timer " + type.name());
        }
    }

    private void messages(GameTypes types, Rules rules, Settings settings) {
        each(
                types.commands(),
                type -> !rules.targetFields.containsKey(type.key()) && ValueType.canName(type.name()),
                "command %s is left out, as the server runs it; declare it atOwner or atHost");
        each(
                types.inputs(),
                type -> settings.reservedHost == null,
                "input %s is left out, as the server runs it; a host from hostedBy could");
        each(
                types.inputs(),
                type -> settings.reservedHost != null && rules.predicted.contains(type.javaClass()),
                "input %s is not predicted, as the host runs it");
        each(
                types.events(),
                type -> !rules.emittedByOwners.contains(type.key()),
                "event %s is left out, as only the server emits it; declare it with emittedByOwners");
        note(types.options() != null, "a room's options are left out, as only the server's code reads them");
        note(types.joinOptions() != null, "join options are left out, as only the server's code reads them");
    }

    private void each(MessageTypes types, Predicate<ValueType> omitted, String line) {
        types.all()
                .forEach(type -> note(
                        omitted.test(type.value()),
                        line.replace("%s", type.value().name())));
    }

    private void runsOnServer(String what) {
        lines.add(what + " is left out, as it needs code on the server");
    }

    private void note(boolean applies, String line) {
        if (applies) {
            lines.add(line);
        }
    }
}
