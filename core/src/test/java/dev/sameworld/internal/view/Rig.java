package dev.sameworld.internal.view;

import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.Player;
import dev.sameworld.Viewpoint;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.Member;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A world, its publisher and some views, with no room around them and clients that keep up. */
final class Rig {
    final class Viewer {
        final Player player;
        final View view;
        long bytes;
        byte[] lastUpdate;

        private Viewer(Player player, boolean simulates) {
            this.player = player;
            this.view = new View(
                    publisher, new Eye(world, player), simulates, Limits.DEFAULT, new ServerBudget(Long.MAX_VALUE), 0);
        }

        void lookFrom(Viewpoint viewpoint) {
            log.write(
                    player.id(),
                    components.member,
                    new Member("", false, Member.Presence.CONNECTED, 0, "", viewpoint, Set.of()));
        }

        void leave() {
            viewers.remove(this);
            view.close();
        }
    }

    final WorldState world;
    final Components components;
    final Publisher publisher;
    final List<Viewer> viewers = new ArrayList<>();
    ChangeLog log;
    private long nextId = 100;
    private long nextPlayer = 1;

    Rig(Game game) {
        GameDefinition definition = GameDefinition.of(game);
        components = definition.types().components();
        world = new WorldState(components, new Ticks(definition.schema().tickRate()));
        publisher = new Publisher(world, definition.schema(), new ChunkFeed(List.of(), id -> {}), 1);
        log = new ChangeLog(world);
    }

    long spawn(Object... values) {
        long id = nextId++;
        log.write(id, components.alive, true);
        for (Object value : values) {
            set(id, value);
        }
        return id;
    }

    void set(long id, Object value) {
        log.write(id, components.of(value.getClass()), value);
    }

    Viewer join(Viewpoint viewpoint, boolean simulates) {
        Viewer viewer = new Viewer(new Player(nextPlayer++), simulates);
        viewer.lookFrom(viewpoint);
        viewers.add(viewer);
        return viewer;
    }

    void send() {
        world.setTick(world.tick() + 1);
        log.changes().forEach(publisher::committed);
        log = new ChangeLog(world);
        publisher.publish();
        for (Viewer viewer : viewers) {
            viewer.lastUpdate = viewer.view.update(0, false);
            viewer.bytes += viewer.lastUpdate == null ? 0 : viewer.lastUpdate.length;
            viewer.view.acknowledge(viewer.bytes, 0);
        }
    }
}
