package dev.sameworld.testkit;

import static dev.sameworld.testkit.Meadow.FAR;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Audience;
import dev.sameworld.ComponentOptions;
import dev.sameworld.Entity;
import dev.sameworld.Limits;
import dev.sameworld.Owner;
import dev.sameworld.Player;
import dev.sameworld.Request;
import dev.sameworld.client.Client;
import dev.sameworld.testkit.Field.Blob;
import dev.sameworld.testkit.Field.Health;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Field.Rename;
import dev.sameworld.testkit.Playground.Ball;
import dev.sameworld.testkit.Playground.Cart;
import dev.sameworld.testkit.Playground.Click;
import dev.sameworld.testkit.Playground.Counter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hosts on thin links and at odd rates, and commands and entities whose owners go. */
class HostTroubleTest {
    record Peek(Entity target) implements Request<Integer> {}

    private TestRoom room = TestRoom.of(Playground.hosted().build());

    private TestClient join(String name) {
        TestClient client = room.join(name, FAR);
        room.advanceUntil(() -> !client.replica().entities(Cart.class).isEmpty());
        return client;
    }

    private Entity first(Class<?> type) {
        return room.world().entities(type).get(0);
    }

    private static List<Player> hostsHeardBy(TestClient client) {
        List<Player> hosts = new ArrayList<>();
        client.onHostChange(hosts::add);
        return hosts;
    }

    @Test
    void newHostIsGivenTimeToReceiveItsWorld() {
        room = TestRoom.builder(Playground.hosted()
                        .component(Position.class, c -> c.visibleWithin(1))
                        .component(Blob.class, ComponentOptions::writtenByOwner)
                        .build())
                .limits(Limits.DEFAULT.withClientBytesPerSecond(8000))
                .open();
        TestClient ann = join("ann");
        TestClient bob = join("bob");
        TestClient cy = join("cy");
        room.run(tx -> tx.entities(Counter.class).stream()
                .skip(10)
                .forEach(far -> tx.set(far, Field.noise(40 + (int) far.id() % 100))));
        List<Player> hosts = hostsHeardBy(cy);
        ann.close();
        room.advance(ofMillis(500));

        assertThat(cy.await(cy.send(new Click(first(Counter.class))))).isEqualTo(1);
        assertThat(hosts).containsExactly(bob.player());
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 1", "20, 1", "240, 30"})
    void hostKeepsItsRoleAtAnyRate(int tickRate, int sendRate) {
        room = TestRoom.of(Playground.hosted()
                .tickRate(tickRate)
                .sendRate(sendRate)
                .hostTimeout(ofSeconds(1))
                .build());
        join("ann");
        TestClient bob = join("bob");
        List<Player> hosts = hostsHeardBy(bob);

        for (int clicks = 1; clicks <= 5; clicks++) {
            assertThat(bob.await(bob.send(new Click(first(Counter.class))))).isEqualTo(clicks);
        }
        assertThat(hosts).isEmpty();
    }

    @Test
    void commandWhoseTargetGoesOnTheWayIsRefusedAsIfItHadGoneBefore() {
        join("ann");
        TestClient bob = join("bob");
        Entity counter = first(Counter.class);
        CompletableFuture<Integer> click = bob.send(new Click(counter));
        room.advance(ofMillis(350));
        room.run(tx -> tx.despawn(counter));

        assertThatThrownBy(() -> bob.await(click)).hasMessage("the target is not in sight");
    }

    @Test
    void driverWhoJoinsAfreshBeforeTheDropIsNoticedFreesTheCart() {
        join("ann");
        TestClient bob = join("bob");
        bob.await(bob.take(first(Cart.class)));
        bob.cutSilently();
        join("bob");

        assertThat(room.world().owner(first(Cart.class))).isEqualTo(Owner.HOST);
    }

    @Test
    void cartThatIsGivenToADroppedPlayerIsFreedAtOnce() {
        join("ann");
        TestClient bob = join("bob");
        TestClient cy = join("cy");
        Entity cart = first(Cart.class);
        bob.await(bob.take(cart));
        bob.write(tx -> tx.setOwner(cart, Owner.of(cy.player())));
        cy.cut();
        room.advance(ofSeconds(1));

        assertThat(room.world().owner(cart)).isEqualTo(Owner.HOST);
    }

    @Test
    void mapThatComesBackBelongsToWhoeverIsTheHostByThen() {
        room = TestRoom.of(Playground.hosted()
                .saved()
                .map("farm", tx -> {})
                .map("moor", tx -> {})
                .build());
        TestClient ann = join("ann");
        TestClient bob = join("bob");
        room.advanceUntil(room.handle().changeMap("moor")::isDone);
        room.run(tx -> tx.kick(ann.player(), "out"));
        room.advanceUntil(room.handle().changeMap("farm")::isDone);

        assertThat(bob.await(bob.send(new Click(first(Counter.class))))).isEqualTo(1);
        assertThat(bob.owns(first(Counter.class))).isTrue();
    }

    @Test
    void commandForAToolsEntityIsRefusedInTimeAndLaterOnesGoOn() {
        TestClient ann = join("ann");
        TestClient tool = room.stage.connect("test", Link.PERFECT, Field.guest(null, null));
        Entity counter = first(Counter.class);
        room.run(tx -> tx.setOwner(counter, Owner.of(tool.player())));
        CompletableFuture<Integer> click = ann.send(new Click(counter));
        ann.await(ann.send(new Rename("Ann")));

        assertThatThrownBy(click::join).hasRootCauseMessage("the target's owner never handled Click");
        assertThat(tool.owns(counter)).isTrue();
    }

    @Test
    void spectatorNeitherHostsNorSpawns() {
        room = TestRoom.of(Playground.hosted().capacity(2, 2).build());
        TestClient watcher = room.spectate("watcher");
        room.settle();
        watcher.spawn(new Ball());
        room.settle();

        assertThat(watcher.world().host()).isEqualTo(Player.NONE);
        assertThat(watcher.world().entities(Ball.class)).isEmpty();
    }

    @Test
    void playerOfALocalRoomIsItsHost() {
        try (Client alone = Client.local(Playground.hosted().build())) {
            CompletableFuture<Entity> built = new CompletableFuture<>();
            alone.onAdded(Counter.class, (entity, counter) -> built.complete(entity));

            assertThat(alone.await(alone.send(new Click(alone.await(built))))).isEqualTo(1);
            assertThat(alone.world().host()).isEqualTo(alone.player());
        }
    }

    @Test
    void hostsHandlerKeepsToTheAudienceOfWhatItIsAskedFor() {
        room = TestRoom.of(Playground.hosted()
                .component(Health.class, c -> c.writtenByOwner().audience(Audience.HOLDER))
                .request(
                        Peek.class,
                        Integer.class,
                        (tx, player, peek) -> tx.requireVisible(player, peek.target(), Health.class)
                                .points())
                .atOwner(Peek.class, "target")
                .build());
        join("ann");
        TestClient bob = join("bob");
        TestClient cy = join("cy");
        Entity cart = first(Cart.class);
        room.run(tx -> {
            tx.set(cart, new Health(7));
            tx.setHolder(cart, bob.player());
        });

        assertThat(bob.await(bob.send(new Peek(cart)))).isEqualTo(7);
        assertThatThrownBy(() -> cy.await(cy.send(new Peek(cart)))).hasMessage("the target is not in sight");
    }
}
