package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.testkit.Field.Position;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BudgetTest {
    /** 500 entities in a line from the origin, all moving unpredictably: about 30,000 bytes a second. */
    private static final Game CROWD = Field.game()
            .onCreate(tx -> IntStream.range(0, 500).forEach(i -> tx.spawn(new Position(2 * i, 0))))
            .system(
                    "jostle",
                    tx -> tx.each(
                            Position.class,
                            (entity, at) -> tx.set(
                                    entity, new Position(at.x(), 5 * tx.random().nextDouble()))))
            .build();

    private static TestRoom crowd(Limits limits) {
        return TestRoom.builder(CROWD).limits(limits).open();
    }

    private static long bytesInTenSeconds(TestRoom room, TestClient... clients) {
        long before = Stream.of(clients).mapToLong(TestClient::bytesReceived).sum();
        room.advance(ofSeconds(10));
        return Stream.of(clients).mapToLong(TestClient::bytesReceived).sum() - before;
    }

    @Test
    void clientsBudgetIsUsedAndKept() {
        TestRoom room = crowd(Limits.DEFAULT.withClientBytesPerSecond(5000));

        assertThat(bytesInTenSeconds(room, room.join("ann"))).isBetween(45_000L, 50_000L);
    }

    @Test
    void whatIsNearComesMoreOftenAndNothingStarves() {
        TestRoom room = crowd(Limits.DEFAULT.withClientBytesPerSecond(5000));
        TestClient ann = room.join("ann");
        int[] updates = new int[500];
        ann.onChanged(Position.class, (entity, at, before) -> updates[(int) at.x() / 2]++);

        room.advance(ofSeconds(30));

        assertThat(updates[5]).isGreaterThan(550);
        assertThat(updates[150]).isGreaterThan(updates[499]);
        assertThat(Arrays.stream(updates).min().orElseThrow()).isGreaterThanOrEqualTo(3);
    }

    @Test
    void tinyBudgetStillDeliversEverything() {
        TestRoom room = TestRoom.builder(Field.game().build())
                .limits(Limits.DEFAULT.withClientBytesPerSecond(50))
                .open();
        TestClient ann = room.join("ann");
        Entity scroll = room.spawn(Field.noise(1000));

        room.settle();

        assertThat(ann.replica().get(scroll, Field.Blob.class)).isEqualTo(Field.noise(1000));
        assertThat(room.world().time()).isGreaterThan(ofSeconds(15));
    }

    @Test
    void serversBudgetIsSharedEqually() {
        TestRoom room = crowd(Limits.DEFAULT.withServerBytesPerSecond(12_000));
        TestClient[] clients = {room.join("ann"), room.join("bob"), room.join("cat")};

        assertThat(bytesInTenSeconds(room, clients)).isBetween(108_000L, 120_000L);
        for (TestClient client : clients) {
            assertThat(bytesInTenSeconds(room, client)).isBetween(36_000L, 40_000L);
        }
    }

    @Test
    void shareThatOneClientDoesNotNeedGoesToAnother() {
        TestRoom room = crowd(Limits.DEFAULT.withServerBytesPerSecond(12_000));
        TestClient ann = room.join("ann");
        TestClient bob = room.join("bob");
        room.run(tx -> tx.setZone(bob.avatar(), "cellar"));
        room.advance(ofSeconds(3));

        assertThat(bytesInTenSeconds(room, ann)).isBetween(105_000L, 120_000L);
    }

    @Test
    void narrowLinkGetsRecentStateAndNoBacklog() {
        TestRoom room = crowd(Limits.DEFAULT);
        TestClient ann = room.join("ann", Link.delay(ofMillis(20)).withBandwidth(16_000));

        room.advance(ofSeconds(60));

        assertThat(ann.connected()).isTrue();
        assertThat(room.world().tick() - ann.replica().tick()).isLessThan(30);
    }

    @Test
    void budgetThatFitsTheDeltasRecoversFromAStall() {
        TestRoom free = crowd(Limits.DEFAULT);
        long needed = bytesInTenSeconds(free, free.join("ann"));
        TestRoom room = crowd(Limits.DEFAULT.withClientBytesPerSecond(needed / 10 * 3 / 2));
        TestClient ann = room.join("ann");

        ann.stall(ofSeconds(5));
        room.advance(ofSeconds(15));

        assertThat(bytesInTenSeconds(room, ann)).isCloseTo(needed, within(needed / 50));
    }
}
