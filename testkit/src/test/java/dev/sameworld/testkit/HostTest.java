package dev.sameworld.testkit;

import static dev.sameworld.testkit.Meadow.FAR;
import static dev.sameworld.testkit.Meadow.moves;
import static dev.sameworld.testkit.Meadow.x;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sameworld.Button;
import dev.sameworld.ComponentOptions;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Owner;
import dev.sameworld.Player;
import dev.sameworld.Range;
import dev.sameworld.Refusal;
import dev.sameworld.testkit.Field.Name;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Field.Rename;
import dev.sameworld.testkit.Playground.Cart;
import dev.sameworld.testkit.Playground.Click;
import dev.sameworld.testkit.Playground.Clicked;
import dev.sameworld.testkit.Playground.Counter;
import dev.sameworld.testkit.Playground.Sheep;
import dev.sameworld.testkit.Playground.Wind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostTest {
    record Push(@Range(min = -1, max = 1) int dx, @Button boolean honk) {}

    private static final Game GAME = Playground.hosted().saved().build();

    /** The types alone, as a server or a player with none of the rules has them. */
    private static final Game BARE = Game.named("field")
            .component(Counter.class)
            .request(Click.class, Integer.class)
            .event(Clicked.class)
            .build();

    private final TestRoom room = TestRoom.of(GAME);

    private TestClient join(String name) {
        TestClient client = room.join(name, FAR);
        room.advanceUntil(() -> !client.replica().entities(Counter.class).isEmpty());
        room.settle();
        return client;
    }

    private Entity counter() {
        return room.world().entities(Counter.class).get(0);
    }

    private int clicks() {
        return room.world().get(counter(), Counter.class).clicks();
    }

    private Entity only(Class<?> type) {
        return room.world().entities(type).get(0);
    }

    @Test
    void firstPlayerWithTheRulesIsTheHostAndBuildsTheWorldOnce() {
        TestClient guest = room.join("guest", Link.PERFECT, BARE);
        room.advance(ofSeconds(1));
        assertThat(guest.world().host()).isEqualTo(Player.NONE);
        TestClient ann = join("ann");
        TestClient bob = join("bob");

        assertThat(List.of(guest, ann, bob)).allSatisfy(client -> {
            assertThat(client.world().host()).isEqualTo(ann.player());
            assertThat(client.world().entities(Counter.class)).hasSize(200);
            assertThat(client.owns(counter())).isEqualTo(client == ann);
        });
        assertThat(guest.await(guest.send(new Click(counter())))).isEqualTo(1);
    }

    @Test
    void clicksAtOnceAllCount() {
        List<TestClient> clients = List.of(join("ann"), join("bob"), join("cy"));
        List<CompletableFuture<Integer>> clicks = clients.stream()
                .map(client -> client.send(new Click(counter())))
                .toList();
        room.settle();

        assertThat(clicks).map(CompletableFuture::join).containsExactlyInAnyOrder(1, 2, 3);
        assertThat(clients)
                .allSatisfy(client -> assertThat(
                                client.world().get(counter(), Counter.class).clicks())
                        .isEqualTo(3));
    }

    @Test
    void hostsRefusalReachesTheSenderAndLaterCommandsWaitTheirTurn() {
        join("ann");
        TestClient bob = join("bob");
        CompletableFuture<Integer> click = bob.send(new Click(only(Cart.class)));
        bob.await(bob.send(new Rename("Bob")));

        assertThatThrownBy(click::join).hasRootCauseMessage("that is no counter");
        assertThat(Field.refusalOf(bob, new Click(new Entity(99_999)))).hasMessage("the target is not in sight");
    }

    @Test
    void commandRunsWhereItsTargetsOwnerIs() {
        TestClient ann = join("ann");
        TestClient bob = join("bob");
        bob.await(bob.send(new Click(counter())));
        ann.write(tx -> tx.setOwner(counter(), Owner.of(bob.player())));
        assertThat(ann.await(ann.send(new Click(counter())))).isEqualTo(2);
        ann.pause();
        assertThat(bob.await(bob.send(new Click(counter())))).isEqualTo(3);

        bob.write(tx -> tx.setOwner(counter(), Owner.SERVER));
        assertThat(bob.await(bob.send(new Click(counter())))).isEqualTo(4);
    }

    @Test
    void whenTheHostOfTwoLeavesTheOtherKnowsAndNewcomersGetIn() {
        TestClient ann = join("ann");
        TestClient bob = join("bob");
        List<Player> told = new ArrayList<>();
        bob.onHostChange(told::add);
        ann.close();
        TestClient cy = join("cy");

        assertThat(told).containsExactly(bob.player());
        assertThat(cy.world().host()).isEqualTo(bob.player());
        assertThat(cy.await(cy.send(new Click(counter())))).isEqualTo(1);
        assertThat(room.world().entities(Counter.class)).hasSize(200);
    }

    @Test
    void hostWhoseLinkIsUpButWhoseGameStallsIsReplacedByTheLongestPresentWhoRuns() {
        TestClient ann = join("ann");
        TestClient bob = join("bob");
        TestClient cy = join("cy");
        TestClient di = join("di");
        bob.pause();
        room.advance(ofSeconds(3));
        ann.pause();
        for (int second = 0; second < 4; second++) {
            room.advance(ofSeconds(1));
            ann.update();
        }
        ann.resume();
        room.settle();

        assertThat(List.of(ann, cy, di))
                .allSatisfy(client -> assertThat(client.world().host()).isEqualTo(cy.player()));
        assertThat(ann.connected()).isTrue();
        assertThat(ann.owns(counter())).isFalse();
    }

    @Test
    void sheepWalksOnThroughAHostChangeWithNoJump() {
        TestClient ann = join("ann");
        join("bob");
        TestClient cy = join("cy");
        List<Double> drawn = new ArrayList<>();
        for (int frame = 0; frame < 300; frame++) {
            if (frame == 60) {
                ann.cut();
            }
            room.advance(ofNanos(VirtualClient.FRAME_NANOS));
            drawn.add(x(cy.world(), only(Sheep.class)));
        }

        assertThat(moves(drawn)).allSatisfy(move -> assertThat(move).isBetween(0.0, 0.04));
        assertThat(drawn.get(299) - drawn.get(0)).isGreaterThan(4);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100, 200, 300, 400, 500, 600, 700})
    void pendingCommandsCommitOnceWheneverTheHostGoes(int millis) {
        TestClient ann = join("ann");
        TestClient bob = join("bob");
        TestClient cy = join("cy");
        List<Clicked> effects = Field.record(cy, Clicked.class);
        List<CompletableFuture<Integer>> clicks = Stream.of(bob, cy, bob, cy)
                .map(client -> client.send(new Click(counter())))
                .toList();
        room.advance(ofMillis(millis));
        ann.stall(ofSeconds(3));
        room.advance(ofSeconds(8));

        assertThat(clicks).map(CompletableFuture::join).containsExactlyInAnyOrder(1, 2, 3, 4);
        assertThat(effects).map(Clicked::clicks).containsExactly(1, 2, 3, 4);
        assertThat(List.of(room.world(), ann.world(), bob.world()))
                .allSatisfy(world ->
                        assertThat(world.get(counter(), Counter.class).clicks()).isEqualTo(4));
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 300, 500, 600, 700})
    void pendingCommandCommitsOnceThroughACrash(int millis) {
        join("ann");
        TestClient bob = join("bob");
        room.advance(ofSeconds(3));
        CompletableFuture<Integer> click = bob.send(new Click(counter()), ofSeconds(60));
        room.advance(ofMillis(millis));
        room.crash();
        room.start();

        assertThat(bob.await(click)).isEqualTo(1);
        assertThat(clicks()).isEqualTo(1);
    }

    @Test
    void commandGoesRoundAgainIfTheServerWritesItsTargetMeanwhile() {
        join("ann");
        TestClient bob = join("bob");
        CompletableFuture<Integer> click = bob.send(new Click(counter()));
        room.advance(ofMillis(350));
        room.run(tx -> tx.set(counter(), new Counter(10)));

        assertThat(bob.await(click)).isEqualTo(11);
    }

    @Test
    void withNoHostACommandIsRefusedInTimeAndHasNoEffect() {
        join("ann").close();
        TestClient guest = room.join("guest", Link.PERFECT, BARE);

        assertThat(Field.refusalOf(guest, new Click(counter())).kind()).isEqualTo(Refusal.Kind.BUSY);
        join("bob");
        assertThat(clicks()).isZero();
    }

    @Test
    void joinerDuringABurstGetsEachClickOnceAsStateOrAsEffect() {
        TestClient ann = join("ann");
        ann.setLink(Link.PERFECT);
        List<CompletableFuture<Integer>> burst = IntStream.range(0, 40)
                .mapToObj(i -> ann.send(new Click(counter())))
                .toList();
        room.advanceUntil(() -> clicks() >= 5);
        TestClient late = room.join("late", FAR);
        int atJoin = late.replica().get(counter(), Counter.class).clicks();
        List<Clicked> effects = Field.record(late, Clicked.class);
        room.settle();

        assertThat(late.world().get(counter(), Counter.class).clicks())
                .isEqualTo(burst.get(39).join())
                .isEqualTo(40);
        assertThat(effects.get(0).clicks()).isBetween(6, atJoin + 1);
        assertThat(effects)
                .map(Clicked::clicks)
                .isEqualTo(IntStream.rangeClosed(effects.get(0).clicks(), 40)
                        .boxed()
                        .toList());
    }

    @Test
    void playersIndoorsPlayNoEffectsThoughOneOfThemIsTheHost() {
        TestClient ann = join("ann");
        TestClient bob = join("bob");
        TestClient cy = join("cy");
        List<List<Clicked>> heard = Stream.of(ann, bob, cy)
                .map(client -> Field.record(client, Clicked.class))
                .toList();
        List.of(ann, cy).forEach(client -> client.write(tx -> tx.setZone(client.avatar(), "house")));
        room.settle();
        bob.await(bob.send(new Click(counter())));
        List.of(ann, cy).forEach(client -> client.write(tx -> tx.setZone(client.avatar(), "")));
        room.settle();

        assertThat(heard).map(List::size).containsExactly(0, 1, 0);
        assertThat(List.of(ann, cy))
                .allSatisfy(client -> assertThat(
                                client.world().get(counter(), Counter.class).clicks())
                        .isEqualTo(1));
    }

    @Test
    void timerFiresOnceOnWhoeverIsTheHostByThen() {
        TestClient ann = join("ann");
        TestClient bob = join("bob");
        bob.await(bob.send(new Wind(counter())));
        ann.close();
        room.advance(ofSeconds(3));
        assertThat(clicks()).isZero();
        room.advance(ofSeconds(10));

        assertThat(clicks()).isEqualTo(1);
    }

    @Test
    void driverWhoDropsFreesTheCartForTheHost() {
        TestClient ann = join("ann");
        TestClient bob = join("bob");
        Entity cart = only(Cart.class);
        bob.await(bob.take(cart));
        assertThatThrownBy(() -> ann.await(ann.take(cart))).hasMessage("someone else has that");
        bob.cut();
        room.settle();

        assertThat(ann.owns(cart)).isTrue();
        assertThat(ann.world().owner(cart)).isEqualTo(Owner.HOST);
    }

    @Test
    void handlerThatThrowsOnTheHostFailsOnlyItsCommand() {
        TestRoom tolerant = TestRoom.builder(Playground.hosted()
                        .command(Push.class, (tx, player, push) -> tx.set(tx.avatar(player), new Name("not mine")))
                        .atHost(Push.class)
                        .build())
                .toleratingErrors()
                .open();
        TestClient ann = tolerant.join("ann");
        TestClient bob = tolerant.join("bob");

        assertThat(Field.refusalOf(bob, new Push(0, false)).kind()).isEqualTo(Refusal.Kind.FAILED);
        assertThat(tolerant.errors()).singleElement().asString().contains("cannot write it");
        assertThat(bob.world().host()).isEqualTo(ann.player());
    }

    @Test
    void reservedHostGetsEveryInputAndNoPlayerTakesItsPlace() {
        Game served = Game.named("arena")
                .capacity(1, 0)
                .hostedBy(identity -> identity.startsWith("referee"))
                .component(
                        Position.class,
                        c -> c.location().visibleWithin(5).writtenByOwner().spawnableByHost(10))
                .singleton(new Counter(0), ComponentOptions::writtenByOwner)
                .input(Push.class)
                .build();
        Game rules = served.toBuilder()
                .ownerSystem(
                        "welcome",
                        1,
                        Counter.class,
                        (tx, world) -> tx.players().stream()
                                .filter(player -> tx.avatar(player).equals(Entity.NONE))
                                .forEach(player -> tx.spawnAvatar(player, new Position(0, 0))))
                .input(Push.class, (tx, player, push) -> {
                    tx.require(tx.exists(tx.avatar(player)), "not here yet");
                    tx.update(
                            tx.avatar(player),
                            Position.class,
                            at -> new Position(at.x() + push.dx() * tx.seconds(), 0));
                    tx.setSingleton(new Counter(tx.singleton(Counter.class).clicks() + (push.honk() ? 1 : 0)));
                })
                .build();
        TestRoom arena = TestRoom.builder(served)
                .authenticator((game, credential) -> Optional.of(credential.strip()))
                .open();
        TestClient ann = arena.join("ann", Link.PERFECT, rules);
        arena.advance(ofSeconds(1));
        assertThat(ann.world().host()).isEqualTo(Player.NONE);

        arena.spectate("referee", rules);
        arena.advanceUntil(() -> !ann.avatar().equals(Entity.NONE));
        ann.input(new Push(1, true));
        ann.input(new Push(1, false));
        arena.advance(ofSeconds(3));
        assertThat(x(ann.world(), ann.avatar())).isCloseTo(1, within(0.11));
        assertThat(ann.world().singleton(Counter.class).clicks()).isEqualTo(1);
        assertThat(ann.owns(ann.avatar())).isFalse();
    }

    @Test
    void declarationsThatCannotWorkAreNamed() {
        assertThatThrownBy(() -> Field.game().atHost(Rename.class).build()).hasMessageContaining("add .hosted()");
        assertThatThrownBy(() -> Field.game().atOwner(Rename.class, "text").build())
                .hasMessageContaining("no Entity named text");
        assertThatThrownBy(() -> Playground.hosted().predicted(Click.class).build())
                .hasMessageContaining("cannot be predicted");
    }
}
