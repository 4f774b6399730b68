package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Disconnected;
import dev.sameworld.Limits;
import dev.sameworld.testkit.Field.Said;
import java.util.Collections;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a room holds for one client is bounded, and given back. */
@Tag("edges")
class BoundsTest {
    private static TestRoom roomWith(Limits limits) {
        return TestRoom.builder(Field.game().build()).limits(limits).open();
    }

    @Test
    void fewLargeEventsPassTheBoundOnBytes() {
        TestRoom room = roomWith(Limits.DEFAULT.withClientBytesPerSecond(1000).withMaxQueuedBytes(10_000));
        TestClient ann = room.join("ann");

        room.run(tx -> Collections.nCopies(5, new Said("a".repeat(5000))).forEach(tx::emit));
        room.advance(ofSeconds(1));

        assertThat(Field.reasonOf(ann)).isEqualTo(Disconnected.Reason.TOO_SLOW);
    }

    @Test
    void clientThatHasGoneTakesNoShareOfTheServersBudget() {
        TestRoom room = roomWith(Limits.DEFAULT.withServerBytesPerSecond(20_000));
        TestClient ann = room.join("ann");
        for (int i = 0; i < 4; i++) {
            room.join("guest " + i).cut();
        }

        room.spawn(Field.noise(200_000));
        room.advance(ofSeconds(5));

        assertThat(ann.bytesReceived()).isGreaterThan(90_000);
    }
}
