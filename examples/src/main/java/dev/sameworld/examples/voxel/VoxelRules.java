package dev.sameworld.examples.voxel;

import dev.sameworld.Audience;
import dev.sameworld.Diff;
import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import dev.sameworld.examples.voxel.Voxel.Look;
import dev.sameworld.examples.voxel.Voxel.Person;
import dev.sameworld.examples.voxel.Voxel.Position;
import dev.sameworld.examples.voxel.Voxel.Rename;
import dev.sameworld.examples.voxel.Voxel.Respawning;
import dev.sameworld.examples.voxel.Voxel.Said;
import dev.sameworld.examples.voxel.Voxel.Say;
import dev.sameworld.examples.voxel.Voxel.Strike;
import java.time.Duration;
import java.util.List;

/** The whole game: the shared part, and what only the server runs. */
public final class VoxelRules {
    /** The folder of the browser's page, among the resources next to this class. */
    public static final String PAGE = "page";

    /** Where the WebJar has three.js. The page looks for it in its own folder "three". */
    public static final String THREE = "/META-INF/resources/webjars/three/0.181.1";

    record Speaking() {}

    public static final Game GAME = Voxel.GAME.toBuilder()
            .saved()
            .grid(Voxel.LAND, g -> g.generator(1, Terrain::generate))
            .component(Fireballs.Thrown.class, c -> c.audience(Audience.NOBODY))
            .timerOptions(Fireballs.Reloading.class, c -> c.audience(Audience.NOBODY))
            .timerOptions(Fireballs.BurningOut.class, c -> c.audience(Audience.NOBODY))
            .timerOptions(Life.Swinging.class, c -> c.audience(Audience.NOBODY))
            .timerOptions(Speaking.class, c -> c.audience(Audience.NOBODY))
            .onFirstJoin(Life::arrive)
            .onOwnerWrite(VoxelRules::keepWhole)
            .onOwnerWrite(Fireballs::accept)
            .command(Strike.class, Life::strike)
            .command(Say.class, VoxelRules::say)
            .command(Rename.class, VoxelRules::rename)
            .timer(Respawning.class, (tx, avatar, timer) -> Life.respawn(tx, avatar))
            .timer(Fireballs.BurningOut.class, (tx, ball, timer) -> tx.despawn(ball))
            .ownerSystem("fly", 1, Fireballs.Thrown.class, Fireballs::fly)
            .system("heal", 60, Life::heal)
            .build();

    private VoxelRules() {}

    /** Players are trusted with where they go, but other rules and pages count on their being somewhere. */
    private static void keepWhole(Tx tx, Player player, Diff write) {
        for (Class<?> type : List.of(Position.class, Look.class)) {
            write.each(type, (entity, before, after) -> tx.require(after != null, "that cannot be removed"));
        }
    }

    private static void say(Tx tx, Player player, Say say) {
        tx.require(!say.text().isBlank(), "there is nothing to say");
        tx.requireCooldown(tx.avatar(player), new Speaking(), Duration.ofMillis(250));
        tx.emit(new Said(tx.get(tx.avatar(player), Person.class), say.text().strip()));
    }

    private static void rename(Tx tx, Player player, Rename rename) {
        tx.require(!rename.name().isBlank(), "a name cannot be blank");
        tx.update(
                tx.avatar(player), Person.class, was -> new Person(rename.name().strip(), was.hue()));
    }
}
