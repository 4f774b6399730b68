package dev.sameworld.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sameworld.Angle;
import dev.sameworld.Button;
import dev.sameworld.Range;
import dev.sameworld.testkit.Field.Position;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InputTest {
    record Controls(
            @Range(min = -1, max = 1) int dx,
            @Button boolean jump,
            @Angle(steps = 4, degrees = true) float aim) {}

    private static final Controls RIGHT = new Controls(1, false, 90);
    private static final Controls IDLE = new Controls(0, false, 90);

    private final List<Controls> used = new ArrayList<>();
    private final TestRoom room = TestRoom.of(Field.game()
            .input(Controls.class, (tx, player, controls) -> {
                used.add(controls);
                tx.update(
                        tx.avatar(player),
                        Position.class,
                        at -> new Position(at.x() + controls.dx() * tx.seconds(), 0));
            })
            .build());

    private double walkAt(int framesPerSecond) {
        TestClient client = room.join("at " + framesPerSecond);
        client.pause();
        for (int frame = 0; frame < 3 * framesPerSecond; frame++) {
            client.input(RIGHT);
            client.update();
            room.advance(ofSeconds(1).dividedBy(framesPerSecond));
        }
        client.input(IDLE);
        client.update();
        room.advance(ofSeconds(1));
        return room.world().get(client.avatar(), Position.class).x();
    }

    @Test
    void movementIsTheSameAtAnyFrameRate() {
        assertThat(List.of(walkAt(30), walkAt(144), walkAt(1000)))
                .allSatisfy(x -> assertThat(x).isCloseTo(3, within(0.051)));
    }

    @Test
    void heldInputCostsAFewMessagesASecond() {
        TestClient ann = room.join("ann");
        room.advance(ofSeconds(1));
        long before = ann.bytesSent();

        for (int frame = 0; frame < 600; frame++) {
            ann.input(RIGHT);
            room.advance(ofSeconds(1).dividedBy(60));
        }

        assertThat(ann.bytesSent() - before).isLessThan(250);
        assertThat(used).hasSizeGreaterThan(195).containsOnly(RIGHT);
    }

    @Test
    void inputThatIsNotRenewedGoesNeutralButKeepsItsAim() {
        room.join("ann").input(RIGHT);

        room.advance(ofSeconds(2));

        assertThat(used.subList(0, 20)).containsOnly(RIGHT);
        assertThat(used.subList(20, used.size())).containsOnly(IDLE);
    }

    @Test
    void pressShorterThanAFrameCountsOnce() {
        TestClient ann = room.join("ann");

        ann.input(new Controls(0, true, 90));
        ann.input(IDLE);
        room.advance(ofMillis(500));

        assertThat(used).filteredOn(Controls::jump).hasSize(1);
    }

    @Test
    void pressIsNotLostWhenItsReleaseArrivesInTheSameTick() {
        TestClient ann = room.join("ann");
        ann.stall(ofMillis(400));

        ann.input(new Controls(0, true, 90));
        room.advance(ofMillis(100));
        ann.input(IDLE);
        room.advance(ofMillis(600));

        assertThat(used).filteredOn(Controls::jump).hasSize(1);
    }

    @Test
    void droppedPlayersInputIsNeutral() {
        TestClient ann = room.join("ann");
        ann.input(RIGHT);
        room.tick(3);
        used.clear();

        ann.cut();
        room.tick(3);

        assertThat(used).containsExactly(IDLE, IDLE, IDLE);
    }

    @Test
    void inputOutsideItsRangeThrowsAtOnce() {
        TestClient ann = room.join("ann");

        assertThatThrownBy(() -> ann.input(new Controls(5, false, 0))).hasMessageStartingWith("Controls.dx is 5");
    }
}
