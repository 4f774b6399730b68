package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sameworld.Tx;
import dev.sameworld.server.Keep.Spot;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** How many requests the admin port takes, how long it waits for a room, and how much of one it shows. */
@Tag("edges")
class AdminEdgesTest extends AdminFixture {
    private final Semaphore gate = new Semaphore(0);

    /** The usual {@code tickTimeout} would close a stuck room before a request gave it up. */
    @BeforeEach
    void openLobby() {
        serve(Keep.GAME, builder -> builder.tickTimeout(Duration.ofHours(1)));
        server.open(game, "lobby").submit(tx -> null).join();
        closeLater(gate::release);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void holdUpTheRoom() {
        room("lobby").submit(tx -> {
            gate.acquireUninterruptibly();
            return null;
        });
        waitUntil(gate::hasQueuedThreads);
    }

    @Test
    void sixteenRequestsAreUnderWayAndSixtyFourWait() {
        holdUpTheRoom();
        Set<Thread> before = Thread.getAllStackTraces().keySet();

        List<CompletableFuture<Answer>> answers = Stream.generate(() -> callLater("GET", LOBBY, ""))
                .limit(16 + 64 + 1)
                .toList();
        waitUntil(() -> answers.stream().anyMatch(CompletableFuture::isDone));

        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(
                        thread -> !before.contains(thread) && thread.getName().matches("sameworld-admin-\\d+"))
                .hasSize(16);
        assertThat(call("GET", "/health", "").status()).isEqualTo(200);
        gate.release();
        assertThat(answers.stream().map(CompletableFuture::join))
                .filteredOn(answer -> answer.status() != 200)
                .singleElement()
                .satisfies(answer -> answer.isError(503, "too many admin requests"));
    }

    @Test
    @Tag("long")
    void roomHasFifteenSecondsToAnswer() {
        holdUpTheRoom();
        long start = System.nanoTime();

        call("GET", LOBBY, "").isError(504, "has not answered in 15 s");

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofSeconds(15));
        gate.release();
        assertThat(call("GET", LOBBY, "").status()).isEqualTo(200);
    }

    private void repeat(int times, ObjIntConsumer<Tx> rule) {
        room("lobby")
                .submit(tx -> {
                    IntStream.range(0, times).forEach(i -> rule.accept(tx, i));
                    return null;
                })
                .join();
    }

    private void spawn(int count) {
        repeat(count, (tx, i) -> tx.spawn(new Spot(i, 0)));
    }

    @Test
    void mapShowsFourThousandEntitiesAndThenASteadySample() {
        spawn(4000);
        assertThat(get(LOBBY + "/map").get("points")).hasSize(4000);

        spawn(1);
        JsonNode map = get(LOBBY + "/map");
        assertThat(map.get("sampled").asBoolean()).isTrue();
        assertThat(map.get("points")).hasSizeBetween(1800, 2200);
        assertThat(get(LOBBY + "/map").get("points").toString())
                .isEqualTo(map.get("points").toString());
    }

    @Test
    void mapNamesSixtyFourZonesBesidesItsOwn() {
        spawn(1);
        repeat(64, (tx, i) -> tx.setZone(tx.spawn(new Spot(0, 0)), "zone" + i));
        assertThat(get(LOBBY + "/map").get("zones")).hasSize(1 + 64);

        repeat(1, (tx, i) -> tx.setZone(tx.spawn(new Spot(0, 0)), "another"));
        assertThat(get(LOBBY + "/map").get("zones")).hasSize(1 + 64);
    }

    @Test
    void pageListsAHundredEntities() {
        String list = LOBBY + "/entities?component=Spot";
        spawn(100);
        assertThat(get(list).get("entities")).hasSize(100);
        assertThat(get(list).get("next").isNull()).isTrue();

        spawn(1);
        JsonNode page = get(list);
        assertThat(page.get("entities")).hasSize(100);
        assertThat(get(list + "&after=" + page.get("next")).get("entities")).hasSize(1);
    }
}
