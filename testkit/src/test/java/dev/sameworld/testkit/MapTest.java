package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Entity;
import dev.sameworld.GameBuilder;
import dev.sameworld.Player;
import dev.sameworld.World;
import dev.sameworld.testkit.Realm.Position;
import dev.sameworld.testkit.Realm.Sword;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MapTest {
    private final GameBuilder game = Realm.game()
            .map("beach", tx -> tx.spawn(sword("shell")))
            .map("peak", tx -> tx.spawn(sword("icicle")))
            .onMapChange((tx, player) ->
                    tx.teleport(tx.avatar(player), new Position(tx.map().length(), 0)));

    private static Sword sword(String name) {
        return new Sword(name, Entity.NONE, Player.NONE);
    }

    private static List<String> swords(World world) {
        return world.entities(Sword.class).stream()
                .map(entity -> world.get(entity, Sword.class).name())
                .toList();
    }

    private static void change(TestRoom room, String map) {
        CompletableFuture<Void> changed = room.handle().changeMap(map);
        room.advanceUntil(changed::isDone);
        changed.join();
        room.settle();
    }

    @Test
    void wholeRoomMovesAndASavedMapIsFoundAsItWasLeft() {
        TestRoom room = TestRoom.of(game.build());
        TestClient ann = room.join("ann");
        room.spawn(sword("sandcastle"));
        assertThat(ann.world().map()).isEqualTo("beach");

        change(room, "peak");
        assertThat(ann.world().map()).isEqualTo("peak");
        assertThat(swords(ann.world())).containsExactly("icicle");
        assertThat(ann.world().get(ann.avatar(), Position.class).x()).isEqualTo(4);

        Realm.crashAndStart(room);
        assertThat(room.world().map()).isEqualTo("peak");
        change(room, "beach");
        assertThat(swords(ann.world())).containsExactly("shell", "sandcastle");
    }

    @Test
    void playerWhoWasAwayIsPlacedOnReturn() {
        TestRoom room = TestRoom.of(game.build());
        room.join("ann").close();
        room.settle();

        change(room, "peak");

        TestClient ann = room.join("ann");
        assertThat(ann.world().get(ann.avatar(), Position.class).x()).isEqualTo(4);
    }

    @Test
    void temporaryRoomBuildsAMapAfresh() {
        TestRoom room = TestRoom.of(game.saved(name -> false).build());
        room.spawn(sword("sandcastle"));

        change(room, "peak");
        change(room, "beach");

        assertThat(swords(room.world())).containsExactly("shell");
    }

    @Test
    void firstMapIsChosenAtStartAndOnlyDeclaredMapsCanBeNamed() {
        TestRoom room = TestRoom.of(game.firstMap("peak").build());

        assertThat(swords(room.world())).containsExactly("icicle");
        assertThatThrownBy(() -> room.handle().changeMap("../moon"))
                .hasMessage("realm has no map named ../moon, only [beach, peak]");
        assertThatThrownBy(() -> game.firstMap("moon").build()).hasMessageContaining("no map named moon");
    }

    @Test
    void changesAskedForTogetherEachFindWhatTheOneBeforePutAway() {
        TestRoom room = TestRoom.of(Realm.game()
                .map("valley", tx -> {})
                .map("summit", tx -> {})
                .firstMap("valley")
                .build());
        Entity hut = room.spawn(new Realm.Purse(1));

        CompletableFuture<Void> both = CompletableFuture.allOf(
                room.handle().changeMap("summit"), room.handle().changeMap("valley"));
        room.advanceUntil(both::isDone);

        assertThat(room.world().entities()).containsExactly(hut);
    }
}
