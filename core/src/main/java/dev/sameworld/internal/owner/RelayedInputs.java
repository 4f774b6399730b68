package dev.sameworld.internal.owner;

import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.internal.game.Attendance;
import dev.sameworld.internal.game.Binding;
import dev.sameworld.internal.message.MessageTable;
import dev.sameworld.internal.type.Controls;
import dev.sameworld.internal.world.WorldState;
import java.util.HashSet;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Every player's controls, on a reserved host. The room says when one changes, and has done the timing out. */
final class RelayedInputs {
    @FunctionalInterface
    interface Visitor {
        void visit(Player player, Binding type, Object wire);
    }

    /** The latched value has every button pressed since the last tick. */
    private record Held(
            Binding type, Object latest, @Nullable Object latched) {}

    private final Map<Player, Map<Integer, Held>> held = new TreeMap<>();

    void clear() {
        held.clear();
    }

    void hold(Player player, MessageTable.Row type, Object value) {
        Binding binding = type.value();
        if (binding != null) {
            Map<Integer, Held> ofPlayer = held.computeIfAbsent(player, any -> new TreeMap<>());
            Held earlier = ofPlayer.get(type.index());
            Object pressed = earlier == null ? null : earlier.latched();
            ofPlayer.put(
                    type.index(),
                    new Held(binding, value, pressed == null ? value : Controls.latch(binding.wire(), pressed, value)));
        }
    }

    void forEach(WorldState world, Visitor visitor) {
        if (world.read(Entity.WORLD.id(), world.components().attendance) instanceof Attendance attendance) {
            held.keySet().retainAll(new HashSet<>(attendance.players()));
        }
        held.forEach((player, inputs) -> inputs.replaceAll((index, input) -> {
            visitor.visit(player, input.type(), input.latched() == null ? input.latest() : input.latched());
            return new Held(input.type(), input.latest(), null);
        }));
    }
}
