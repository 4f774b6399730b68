package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sameworld.Diff;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Place;
import dev.sameworld.Refusal;
import dev.sameworld.Tx;
import dev.sameworld.World;
import dev.sameworld.testkit.Field.Bag;
import dev.sameworld.testkit.Field.Health;
import dev.sameworld.testkit.Field.Name;
import dev.sameworld.testkit.Field.Position;
import dev.sameworld.testkit.Field.Said;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TransactionTest {
    record Weather(int wind) {}

    record Fuse(int charge) {}

    private static final Game GAME =
            Field.game().singleton(new Weather(3)).timer(Fuse.class).build();

    @Test
    void ruleThatThrowsLeavesNoTrace() {
        TestRoom room = TestRoom.of(GAME);
        TestRoom untouched = TestRoom.of(GAME);
        TestClient ann = room.join("ann");
        untouched.join("ann");
        List<Said> heard = Field.record(ann, Said.class);
        AtomicBoolean effect = new AtomicBoolean();

        assertThatThrownBy(() -> room.run(tx -> {
                    tx.spawn(new Position(tx.random().nextInt(9), 0));
                    tx.schedule(Entity.WORLD, new Fuse(1), ofSeconds(9));
                    tx.despawn(ann.avatar());
                    tx.setSingleton(new Weather(9));
                    tx.setGroups(ann.player(), Set.of("red"));
                    tx.setMetadata("mode", "duel");
                    tx.setLocked(true);
                    tx.emit(new Said("hello"));
                    tx.kick(ann.player(), "out");
                    tx.endRoom("over");
                    tx.afterCommit(() -> effect.set(true));
                    throw new IllegalStateException("late");
                }))
                .hasMessage("late");
        room.settle();
        untouched.tick((int) (room.world().tick() - untouched.world().tick()));

        assertThat(room.world().near(Place.of(0, 0), 100)).containsExactly(ann.avatar());
        assertThat(room.world().singleton(Weather.class)).isEqualTo(new Weather(3));
        assertThat(room.world().remaining(Entity.WORLD, Fuse.class)).isEmpty();
        assertThat(room.handle().metadata()).isEmpty();
        assertThat(heard).isEmpty();
        assertThat(effect).isFalse();
        assertThat(ann.connected()).isTrue();
        Function<Tx, List<Object>> next = tx -> List.of(tx.spawn(), tx.random().nextLong(), tx.groups(ann.player()));
        assertThat(room.compute(next)).isEqualTo(untouched.compute(next));
        assertThat(room.join("bob").connected()).isTrue();
    }

    @Test
    void roomGoesOnPastASystemThatThrows() {
        TestRoom room = TestRoom.builder(GAME.toBuilder()
                        .system("broken", tx -> {
                            tx.setSingleton(new Weather(-1));
                            throw new StackOverflowError();
                        })
                        .system(
                                "wind",
                                tx -> tx.setSingleton(
                                        new Weather(tx.singleton(Weather.class).wind() + 1)))
                        .build())
                .toleratingErrors()
                .open();

        room.tick(9);

        assertThat(room.world().singleton(Weather.class)).isEqualTo(new Weather(13));
        assertThat(room.errors()).hasSize(10);
    }

    @Test
    void ruleThatThrowsFailsTheTestByDefault() {
        TestRoom room = TestRoom.of(GAME.toBuilder()
                .system("broken", 5, tx -> tx.get(Entity.NONE, Name.class))
                .build());

        assertThatThrownBy(() -> room.tick(5))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("system broken failed");
    }

    @Test
    void valueOutsideItsLimitsIsRefusedByName() {
        TestRoom room = TestRoom.of(GAME);

        assertThatThrownBy(() -> room.spawn(new Health(101)))
                .hasMessage("Health.points is 101, but must be an int from 0 to 100");
        assertThatThrownBy(() -> room.spawn(new Name(null))).hasMessageStartingWith("Name.text is null");
        assertThatThrownBy(() -> room.spawn(new Bag(Arrays.asList(1, null))))
                .hasMessageStartingWith("Bag.items[1] is null");
        assertThatThrownBy(() -> room.spawn(new Position(Double.POSITIVE_INFINITY, 0)))
                .hasMessageStartingWith("Position.x is Infinity");
        assertThat(room.world().entities()).isEmpty();
    }

    @Test
    void misuseSaysHowToPutItRight() {
        TestRoom room = TestRoom.of(GAME);
        Tx kept = room.compute(tx -> tx);

        assertThatThrownBy(() -> room.spawn("text")).hasMessageContaining(".component(String.class)");
        assertThatThrownBy(() -> room.spawn(new Weather(1))).hasMessageContaining("setSingleton");
        assertThatThrownBy(() -> room.spawn(new Fuse(1))).hasMessageContaining("schedule");
        assertThatThrownBy(() -> room.run(tx -> tx.emit(new Name("a")))).hasMessageContaining(".event(Name.class)");
        assertThatThrownBy(kept::spawn).hasMessageContaining("tx.async");
        assertThatThrownBy(() -> kept.emit(new Said("late"))).hasMessageContaining("tx.async");
        assertThatThrownBy(() -> kept.random().nextInt()).hasMessageContaining("tx.async");
    }

    @Test
    void collectionGivenToTheWorldCannotBeChangedThroughEitherEnd() {
        TestRoom room = TestRoom.of(GAME);
        List<Integer> items = new ArrayList<>(List.of(1));
        Entity chest = room.spawn(new Bag(items));

        items.add(2);

        List<Integer> stored = room.world().get(chest, Bag.class).items();
        assertThat(stored).containsExactly(1);
        assertThatThrownBy(() -> stored.add(3)).isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void queriesGoInIdOrder() {
        TestRoom room = TestRoom.of(GAME);
        Entity far = room.spawn(new Position(90, 0), new Health(1));
        Entity unharmed = room.spawn(new Position(2, 0));
        Entity close = room.spawn(new Position(-1, 0), new Health(2));
        Entity nowhere = room.spawn(new Health(3));
        Entity indoors = room.spawn(new Position(0, 0), new Health(4));
        room.run(tx -> tx.setZone(indoors, "house"));
        World world = room.world();
        List<Integer> both = new ArrayList<>();

        world.each(Position.class, Health.class, (entity, at, health) -> both.add(health.points()));

        assertThat(both).containsExactly(1, 2, 4);
        assertThat(world.entities(Health.class)).containsExactly(far, close, nowhere, indoors);
        assertThat(world.near(Place.of(0, 0), 2)).containsExactly(unharmed, close);
        assertThat(world.near(Place.of(0, 0), 100, Health.class)).containsExactly(far, close);
        assertThat(world.near(Place.of(0, 0).inZone("house"), 100)).containsExactly(indoors);
    }

    @Test
    void visitorMaySpawnAndDespawn() {
        TestRoom room = TestRoom.of(GAME);
        List<Entity> first =
                IntStream.range(0, 100).mapToObj(i -> room.spawn(new Health(i))).toList();
        List<Integer> visited = new ArrayList<>();

        room.run(tx -> tx.each(Health.class, (entity, health) -> {
            visited.add(health.points());
            tx.despawn(first.get(health.points() + 1));
            tx.spawn(new Health(0));
        }));

        assertThat(visited)
                .isEqualTo(IntStream.range(0, 50).mapToObj(i -> 2 * i).toList());
    }

    @Test
    void snapshotKeepsItsValues() {
        TestRoom room = TestRoom.of(GAME);
        Entity ball = room.spawn(new Position(1, 1));
        World then = room.world().snapshot();

        room.run(tx -> tx.set(ball, new Position(50, 50)));

        assertThat(then.get(ball, Position.class)).isEqualTo(new Position(1, 1));
        assertThat(then.near(Place.of(0, 0), 5)).containsExactly(ball);
        assertThat(room.world().near(Place.of(0, 0), 5)).isEmpty();
    }

    @Test
    void randomnessRepeatsWithItsSeedAndIsSpreadEvenly() {
        Function<Long, List<Integer>> rolls = seed -> {
            TestRoom room = TestRoom.builder(GAME).seed(seed).open();
            return IntStream.range(0, 6000)
                    .mapToObj(i -> room.compute(tx -> tx.random().nextInt(6)))
                    .toList();
        };

        assertThat(rolls.apply(1L)).isEqualTo(rolls.apply(1L)).isNotEqualTo(rolls.apply(2L));
        assertThat(rolls.apply(1L).stream()
                        .collect(Collectors.groupingBy(roll -> roll, Collectors.counting()))
                        .values())
                .hasSize(6)
                .allMatch(count -> count > 880 && count < 1120);
    }

    @Test
    void ruleThatRefusesOnARollGetsAFreshOneInALaterTick() {
        record PickLock() {}
        TestRoom room = TestRoom.of(GAME.toBuilder()
                .command(PickLock.class, (tx, player, pick) -> {
                    if (tx.random().nextBoolean()) {
                        throw new Refusal("the pick slips");
                    }
                })
                .build());
        TestClient ann = room.join("ann");

        long opened = IntStream.range(0, 200)
                .filter(i -> catchThrowable(() -> ann.await(ann.send(new PickLock()))) == null)
                .count();

        assertThat(opened).isBetween(70L, 130L);
    }

    @Test
    void systemRunsAtItsIntervalAndIsToldHowLongThatIs() {
        List<String> runs = new ArrayList<>();
        TestRoom room = TestRoom.of(GAME.toBuilder()
                .system("slow", 10, tx -> runs.add(tx.tick() + ":" + tx.seconds()))
                .build());

        room.tick(30);

        assertThat(runs).containsExactly("10:0.5", "20:0.5", "30:0.5");
    }

    @Test
    void roomObjectHearsOfCommitsOnlyAndIsClosedWithTheRoom() {
        class Physics implements AutoCloseable {
            final Map<Entity, Position> bodies = new HashMap<>();
            final World world;
            boolean closed;

            Physics(World world) {
                this.world = world;
            }

            void sync(Diff diff) {
                diff.each(
                        Position.class,
                        (entity, before, after) -> bodies.compute(
                                entity,
                                (key, old) -> world.find(entity, Position.class).orElse(null)));
            }

            @Override
            public void close() {
                closed = true;
            }
        }
        TestRoom room = TestRoom.of(GAME.toBuilder()
                .roomObject(Physics.class, Physics::new, Physics::sync)
                .onCreate(tx -> tx.spawn(new Position(1, 1)))
                .build());
        Physics physics = room.compute(tx -> tx.roomObject(Physics.class));
        Entity gone = room.spawn(new Position(2, 2));

        room.run(tx -> tx.despawn(gone));
        assertThatThrownBy(() -> room.run(tx -> {
                    tx.spawn(new Position(3, 3));
                    throw new Refusal("no");
                }))
                .isInstanceOf(Refusal.class);
        room.run(tx -> tx.endRoom("over"));
        room.tick(1);

        assertThat(physics.bodies.values()).containsExactly(new Position(1, 1));
        assertThat(physics.closed).isTrue();
    }

    @Test
    void submittedRuleRunsInTheNextTickOrFailsWithTheRoom() {
        TestRoom room = TestRoom.of(GAME);
        CompletableFuture<Entity> spawned = room.handle().submit(tx -> tx.spawn(new Health(1)));
        assertThat(spawned).isNotDone();

        room.tick(1);
        assertThat(room.world().entities()).containsExactly(spawned.join());

        room.run(tx -> tx.endRoom("over"));
        room.tick(1);
        assertThatThrownBy(() -> room.handle().submit(Tx::tick).join()).hasRootCauseMessage("over");
    }

    @Test
    void undoingRunsOnlyOnARollbackLatestFirstAndPastOneThatThrows() {
        TestRoom room = TestRoom.builder(GAME).toleratingErrors().open();
        List<String> undone = new ArrayList<>();
        room.run(tx -> tx.onRollback(() -> undone.add("committed")));

        assertThatThrownBy(() -> room.run(tx -> {
                    tx.onRollback(() -> undone.add("first"));
                    tx.onRollback(() -> {
                        throw new IllegalStateException("cannot undo");
                    });
                    tx.onRollback(() -> undone.add("last"));
                    tx.require(false, "no");
                }))
                .hasMessage("no");

        assertThat(undone).containsExactly("last", "first");
        assertThat(room.errors()).extracting(Throwable::getMessage).containsExactly("cannot undo");
    }
}
