package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sameworld.Audience;
import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.Owner;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.client.Client;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Ledger;
import dev.sameworld.internal.game.Ownership;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.room.RoomProbe;
import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/**
 * Each of the fault simulator's checks can fail. A bug is planted by changing a running server's or client's state behind its back,
 * and the same seed must pass without it.
 */
@SuppressWarnings("FutureReturnValueIgnored")
class PlantedBugsTest {
    private static final int SEEDS = 20;

    record Position(float x, float y) {}

    record Purse(int coins) {}

    record Sign(int number) {}

    record Ball(int turns) {}

    record Wheel(double angle) {}

    record Earn(int serial) {}

    record Kick(int serial, Entity ball) {}

    record Cheer() {}

    private static final Game GAME = Game.named("planted")
            .tickRate(10)
            .saved()
            .hosted()
            .dropGrace(Duration.ofSeconds(1))
            .component(Position.class, c -> c.location())
            .component(Purse.class, c -> c.audience(Audience.HOLDER))
            .component(Sign.class)
            .component(Ball.class, c -> c.writtenByOwner())
            .component(Wheel.class)
            .grid("land", g -> g.tiles(4, 4).visibleWithin(1))
            .event(Cheer.class)
            .onCreate(tx -> {
                tx.spawn(new Sign(0));
                tx.spawn(new Wheel(0));
                tx.setOwner(tx.spawn(new Ball(0)), Owner.HOST);
            })
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Position(0, 0), new Purse(0)))
            .command(Earn.class, (tx, player, earn) -> tx.set(tx.avatar(player), new Purse(earn.serial())))
            .command(Kick.class, (tx, player, kick) -> tx.set(kick.ball(), new Ball(kick.serial())))
            .atOwner(Kick.class, "ball")
            .ownerSystem(
                    "roll", 1, Ball.class, (tx, ball) -> tx.update(ball, Ball.class, it -> new Ball(it.turns() + 1)))
            .simulated(
                    "turn",
                    sim -> sim.each(Wheel.class, (entity, wheel) -> sim.set(entity, new Wheel(wheel.angle() + 0.1))),
                    s -> s.writes(Wheel.class))
            .build();

    private static FaultSimulator with(BiConsumer<Client, Random> players, Fault... faults) {
        EnumSet<Fault> others = EnumSet.allOf(Fault.class);
        List.of(faults).forEach(others::remove);
        return FaultSimulator.of(GAME).players(players).without(others.toArray(Fault[]::new));
    }

    private static FaultSimulator earning(Fault... faults) {
        return with((client, random) -> client.send(new Earn(random.nextInt())), faults);
    }

    private static FaultSimulator kicking(Fault... faults) {
        return with(
                (client, random) -> client.world()
                        .entities(Ball.class)
                        .forEach(ball -> client.send(new Kick(random.nextInt(1_000_000), ball))),
                faults);
    }

    /** The message of the first seed that finds the bug. */
    private static String find(FaultSimulator simulator, Consumer<Trial> plant) {
        for (long seed = 1; seed <= SEEDS; seed++) {
            Trial trial = new Trial(simulator, seed, null);
            plant.accept(trial);
            Throwable failure = catchThrowable(trial::run);
            if (failure != null) {
                simulator.run(seed);
                return failure.getMessage().lines().findFirst().orElseThrow();
            }
        }
        throw new AssertionError("no seed finds the bug");
    }

    private static Consumer<Trial> afterEachTick(BiConsumer<Trial, RoomProbe> bug) {
        return trial -> trial.stage.afterTick = trial.stage.afterTick.andThen(room -> {
            if (room.playing()) {
                bug.accept(trial, new RoomProbe(room));
            }
        });
    }

    private static Consumer<Trial> afterTick(long tick, BiConsumer<Trial, RoomProbe> bug) {
        return afterEachTick((trial, room) -> {
            if (room.world().tick() == tick) {
                bug.accept(trial, room);
            }
        });
    }

    private static ComponentType column(WorldState world, Class<?> type) {
        return world.components().of(type);
    }

    private static long first(WorldState world, Class<?> type) {
        return world.column(column(world, type)).after(0);
    }

    private static Field field(Object holder, String name) {
        try {
            Field field = holder.getClass().getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new AssertionError(e);
        }
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T> T get(Object root, String path) {
        Object value = root;
        try {
            for (String name : path.split("\\.", -1)) {
                value = field(value, name).get(value);
            }
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
        return (T) value;
    }

    private static void set(Object holder, String name, Object value) {
        try {
            field(holder, name).set(holder, value);
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }

    private static List<Object> sessions(RoomProbe room) {
        Map<Player, Object> seats = get(room.room(), "roster.seats");
        return seats.values().stream()
                .map(seat -> PlantedBugsTest.<Object>get(seat, "session"))
                .filter(session -> session != null)
                .toList();
    }

    @Test
    void changeThatViewsNeverHearOf() {
        assertThat(find(earning(), afterEachTick((trial, room) -> {
                    WorldState world = room.world();
                    if (trial.healed()) {
                        world.write(first(world, Sign.class), column(world, Sign.class), new Sign(7));
                    }
                })))
                .matches(".* has Sign\\[number=0] on entity \\d+, but their view has Sign\\[number=7]");
    }

    @Test
    void despawnThatViewsNeverHearOf() {
        assertThat(find(earning(), afterEachTick((trial, room) -> {
                    if (trial.healed() && first(room.world(), Sign.class) > 0) {
                        new ChangeLog(room.world()).despawn(first(room.world(), Sign.class));
                    }
                })))
                .contains("but their view has no Sign");
    }

    @Test
    void cellEditThatViewsNeverHearOf() {
        AtomicBoolean dug = new AtomicBoolean();
        assertThat(find(earning(), afterEachTick((trial, room) -> {
                    if (trial.healed() && !dug.getAndSet(true)) {
                        ComponentType chunks = room.world().components().chunks;
                        long id = room.world().components().grid("land").id(0, 0, 0);
                        Object[] edited = {null};
                        assertThatThrownBy(() -> room.runNow(tx -> {
                                    tx.setCell("land", 1, 1, 0, 9);
                                    edited[0] = room.world().read(id, chunks);
                                    throw new Refusal("rolled back");
                                }))
                                .isInstanceOf(Refusal.class);
                        room.world().write(id, chunks, edited[0]);
                    }
                })))
                .contains("has other cells than the room in the chunk of land at 0, 0, 0");
    }

    /** The publisher goes on with the audience that it knew. The one link that carries the secret is dead, so no client has it. */
    @Test
    void secretSentOnALinkThatLosesIt() {
        assertThat(find(earning(), afterTick(15, (trial, room) -> {
                    WorldState world = room.world();
                    Actor victim = trial.cast.actors().get(0);
                    Entity avatar = world.avatar(victim.client().player());
                    victim.wires.current().down.sever();
                    world.write(avatar.id(), world.components().audiences, Map.of("Purse", Audience.NOBODY));
                })))
                .matches(".* is sent Purse\\[coins=-?\\d+] of entity \\d+, which is hidden from them");
    }

    @Test
    void entitySentFromAnotherZone() {
        assertThat(find(earning(), afterTick(15, (trial, room) -> {
                    long sign = first(room.world(), Sign.class);
                    room.runNow(tx -> {
                        tx.set(new Entity(sign), new Sign(3));
                        return null;
                    });
                    room.world().write(sign, room.world().components().zone, "cellar");
                })))
                .contains("is sent Sign[number=3]", "which is hidden from them");
    }

    @Test
    void storeThatAnswersAndKeepsNothing() {
        Map<Row.Key, Row> early = new HashMap<>();
        assertThat(find(earning(), afterEachTick((trial, room) -> {
                    Map<Row.Key, Row> rows =
                            trial.stage.store.saves.values().iterator().next().rows;
                    if (room.world().tick() == 10) {
                        early.clear();
                        early.putAll(rows);
                    } else if (trial.healed()) {
                        trial.stage.time.at(trial.stage.time.now() + 6_000_000, () -> {
                            rows.clear();
                            rows.putAll(early);
                        });
                    }
                })))
                .matches(".* the saved history of .* has nothing in place of Earn.*, which was confirmed");
    }

    @Test
    void changeThatTheSaverNeverHearsOf() {
        assertThat(find(earning(), afterEachTick((trial, room) -> {
                    WorldState world = room.world();
                    if (trial.healed() && trial.cast.actors().isEmpty()) {
                        world.write(first(world, Sign.class), column(world, Sign.class), new Sign(7));
                    }
                })))
                .contains("was saved with Sign[number=7], and comes back with Sign[number=0]");
    }

    @Test
    void storeThatDropsChunks() {
        FaultSimulator digging = earning().inRoom((tx, random) -> tx.setCell("land", 1, 1, 0, 1 + random.nextInt(9)));
        assertThat(find(
                        digging,
                        afterEachTick((trial, room) -> trial.stage
                                .store
                                .saves
                                .values()
                                .forEach(save -> save.rows
                                        .keySet()
                                        .removeIf(key -> key.group().contains("land"))))))
                .contains("the chunk of land at 0, 0, 0 does not come back from the store as it was");
    }

    private static void forgetWhatWasApplied(Trial trial, RoomProbe room) {
        WorldState world = room.world();
        ComponentType ledgers = world.components().ledger;
        world.column(ledgers).forEach((id, ledger) -> {
            if (!room.runNow(tx -> tx.connected(new Player(id)))) {
                world.write(id, ledgers, Ledger.of(((Ledger) ledger).login()));
            }
        });
    }

    @Test
    void commandAppliedAgainAfterAReconnect() {
        assertThat(find(earning(Fault.CUTS, Fault.DELAY), afterEachTick(PlantedBugsTest::forgetWhatWasApplied)))
                .matches(".* the saved history of .* has Earn\\S* \\(once too often\\).*");
    }

    @Test
    void ownersCommandAppliedAgainAfterAReconnect() {
        assertThat(find(kicking(Fault.CUTS, Fault.DELAY), afterEachTick(PlantedBugsTest::forgetWhatWasApplied)))
                .matches(".* the saved history of .* has Kick.* \\(once too often\\).*");
    }

    @Test
    void commandsThatOvertakeEachOther() {
        assertThat(find(
                        kicking(),
                        afterEachTick((trial, room) -> sessions(room).forEach(session -> {
                            Deque<Object> waiting = get(session, "queue.queue");
                            if (waiting.size() > 1) {
                                waiting.add(waiting.remove());
                            }
                        }))))
                .matches(".* the saved history of .* has Kick\\[.*] in place of Kick.*, which was confirmed");
    }

    @Test
    void commandThatIsRefusedAndAppliedAllTheSame() {
        assertThat(find(earning(Fault.DELAY), afterTick(15, (trial, room) -> {
                    Map<Long, Object> sent = get(trial.cast.actors().get(0).session, "commands.sent");
                    sent.values()
                            .forEach(pending -> PlantedBugsTest.<CompletableFuture<?>>get(pending, "future")
                                    .completeExceptionally(new Refusal("it was not applied")));
                })))
                .contains("(refused)");
    }

    @Test
    void handOverThatTheRoomForgets() {
        assertThat(find(earning(), afterTick(15, (trial, room) -> {
                    WorldState world = room.world();
                    long ball = first(world, Ball.class);
                    Ownership before = world.ownership(ball);
                    room.runNow(tx -> {
                        tx.setOwner(new Entity(ball), Owner.SERVER);
                        return null;
                    });
                    world.write(ball, world.components().owner, before);
                })))
                .contains("has two owners: the room takes a write from");
    }

    private static Consumer<Trial> guestWhoThinksItOwns(Class<?> type) {
        return afterEachTick((trial, room) -> trial.cast.actors().stream()
                .filter(actor -> trial.healed() && actor.playing())
                .filter(actor -> !actor.client().player().equals(room.world().host()))
                .forEach(actor -> {
                    WorldState shown = get(actor.session, "shown.ahead.layers.world");
                    long id = type == null ? Entity.WORLD.id() : first(shown, type);
                    Ownership its = new Ownership(actor.client().player(), type == null, 1, Player.NONE);
                    shown.write(id, shown.components().owner, its);
                }));
    }

    @Test
    void clientThatGoesOnThinkingThatItOwns() {
        assertThat(find(earning(), guestWhoThinksItOwns(Sign.class))).contains("has two owners: the server, and");
    }

    @Test
    void clientThatGoesOnThinkingThatItHosts() {
        assertThat(find(earning(), guestWhoThinksItOwns(null))).contains("the room has two hosts");
    }

    @Test
    void changeOfHostThatMissesAnEntity() {
        assertThat(find(earning(), afterTick(15, (trial, room) -> {
                    WorldState world = room.world();
                    Ownership stale = new Ownership(new Player(99), true, 1, Player.NONE);
                    world.write(first(world, Ball.class), world.components().owner, stale);
                })))
                .contains("the room has two hosts", "player 99");
    }

    @Test
    void simulatedValueThatIsOffByItsLastBit() {
        assertThat(find(
                        earning(),
                        afterTick(
                                15,
                                (trial, room) -> trial.cast.actors().stream()
                                        .filter(Actor::playing)
                                        .forEach(actor -> {
                                            WorldState replica = actor.session.state();
                                            long id = first(replica, Wheel.class);
                                            Wheel wheel = (Wheel) replica.read(id, column(replica, Wheel.class));
                                            if (replica.step() > 0) {
                                                replica.write(
                                                        id,
                                                        column(replica, Wheel.class),
                                                        new Wheel(Math.nextUp(wheel.angle())));
                                            }
                                        }))))
                .matches(".* after step \\d+ .* simulates Wheel.*, and the room Wheel.*");
    }

    private static String findWithBoundsIgnored(FaultSimulator simulator, Limits told) {
        Limits slow = told.withClientBytesPerSecond(1000);
        return find(
                simulator.limits(slow),
                trial -> set(trial.stage.server().directory, "limits", Limits.DEFAULT.withClientBytesPerSecond(1000)));
    }

    private static FaultSimulator cheering() {
        return earning().inRoom((tx, random) -> {
            for (int i = 0; i < 300; i++) {
                tx.emit(new Cheer());
            }
        });
    }

    @Test
    void eventsThatQueuePastTheirBound() {
        assertThat(findWithBoundsIgnored(cheering(), Limits.DEFAULT.withMaxQueuedEvents(400)))
                .contains("events for one player, past its bound of 400");
    }

    @Test
    void bytesThatQueuePastTheirBound() {
        assertThat(findWithBoundsIgnored(cheering(), Limits.DEFAULT.withMaxQueuedBytes(1024)))
                .contains("bytes for one player, past its bound of 1024");
    }

    @Test
    void resultsThatAreNeverLetGo() {
        Map<Long, Map<Long, Bytes>> kept = new HashMap<>();
        FaultSimulator simulator = earning().limits(Limits.DEFAULT.withMaxPendingCommands(4));
        assertThat(find(simulator, trial -> {
                    set(trial.stage.server().directory, "limits", Limits.DEFAULT);
                    afterEachTick((same, room) -> room.world()
                                    .column(room.world().components().ledger)
                                    .forEach((id, stored) -> {
                                        Ledger ledger = (Ledger) stored;
                                        Map<Long, Bytes> all = kept.computeIfAbsent(id, any -> new HashMap<>());
                                        all.putAll(ledger.receipts());
                                        room.world()
                                                .write(
                                                        id,
                                                        room.world().components().ledger,
                                                        new Ledger(ledger.login(), ledger.lastSequence(), all));
                                    }))
                            .accept(trial);
                }))
                .contains("results for one player, past its bound of 4");
    }

    @Test
    void connectionThatIsNeverLetGo() {
        List<Object> connections = new ArrayList<>();
        assertThat(find(earning(), afterEachTick((trial, room) -> {
                    sessions(room).forEach(session -> connections.add(get(session, "connection")));
                    PlantedBugsTest.<Collection<Object>>get(trial.stage.server().directory, "greeting")
                            .addAll(connections);
                })))
                .endsWith("the server still holds Directory > LinkedHashSet > Connection");
    }

    @Test
    void ledgerThatStaysInTheWorld() {
        assertThat(find(earning(), afterEachTick((trial, room) -> {
                    if (trial.healed() && trial.cast.actors().isEmpty()) {
                        Player gone = trial.commands.players().iterator().next();
                        room.world().write(gone.id(), room.world().components().ledger, Ledger.of(5));
                    }
                })))
                .contains("the world still holds Ledger[login=5");
    }

    @Test
    void javaScriptReplicaThatDiffers() {
        TrafficTrace traffic = new TrafficTrace();
        Trial trial = new Trial(earning(), 1, null);
        TrafficTrace.Connection connection = traffic.connect("planted", trial.game);
        ChangeLog inJavaOnly = new ChangeLog(new WorldState(trial.game.types().components(), new Ticks(10)));
        inJavaOnly.write(5, trial.game.types().components().of(Sign.class), new Sign(1));
        connection.add(Section.READY.start().toBytes(), inJavaOnly);

        assertThat(catchThrowable(traffic::replay))
                .hasMessageContaining("Sign of entity 5 is {\"number\":1} in Java, and absent in JavaScript");
    }
}
