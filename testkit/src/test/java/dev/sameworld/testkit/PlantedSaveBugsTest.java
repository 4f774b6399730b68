package dev.sameworld.testkit;

import static dev.sameworld.testkit.Innards.get;
import static dev.sameworld.testkit.Innards.sessions;
import static dev.sameworld.testkit.Planting.GAME;
import static dev.sameworld.testkit.Planting.afterEachTick;
import static dev.sameworld.testkit.Planting.afterTick;
import static dev.sameworld.testkit.Planting.column;
import static dev.sameworld.testkit.Planting.earning;
import static dev.sameworld.testkit.Planting.find;
import static dev.sameworld.testkit.Planting.first;
import static dev.sameworld.testkit.Planting.kicking;
import static dev.sameworld.testkit.Planting.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Ledger;
import dev.sameworld.internal.room.RoomProbe;
import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.world.WorldState;
import dev.sameworld.testkit.Planting.Sign;
import dev.sameworld.testkit.Planting.Wheel;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The checks of the save, and of the commands in it. See {@link Planting}. */
class PlantedSaveBugsTest {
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

    @Test
    void journalThatMissesAChangeToTheSimulation() {
        Game mill = GAME.toBuilder()
                .onCreate(tx -> IntStream.range(0, 200).forEach(i -> tx.spawn(new Wheel(i))))
                .build();
        FaultSimulator nudging = with(mill, (client, random) -> {})
                .inRoom((tx, random) -> tx.set(tx.entities(Wheel.class).get(0), new Wheel(random.nextInt(1000))));

        assertThat(find(
                        nudging,
                        afterEachTick(
                                (trial, room) -> Innards.<List<?>>get(room.room(), "storage.checkpoints.unwritten")
                                        .clear())))
                .matches(".* after step \\d+ the save's journal simulates Wheel.*, and the room Wheel.*");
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
        assertThat(find(earning(Fault.CUTS, Fault.DELAY), afterEachTick(PlantedSaveBugsTest::forgetWhatWasApplied)))
                .matches(".* the saved history of .* has Earn\\S* \\(once too often\\).*");
    }

    @Test
    void ownersCommandAppliedAgainAfterAReconnect() {
        assertThat(find(kicking(Fault.CUTS, Fault.DELAY), afterEachTick(PlantedSaveBugsTest::forgetWhatWasApplied)))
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
                            .forEach(pending -> Innards.<CompletableFuture<?>>get(pending, "future")
                                    .completeExceptionally(new Refusal("it was not applied")));
                })))
                .contains("(refused)");
    }
}
