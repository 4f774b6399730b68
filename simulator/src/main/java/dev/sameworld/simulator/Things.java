package dev.sameworld.simulator;

import dev.sameworld.Angle;
import dev.sameworld.Button;
import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.Range;
import dev.sameworld.Request;
import dev.sameworld.Step;
import java.util.List;

/** The types of {@link Fairground}. A command's serial tells it from an equal one, so that a repeat cannot pass for another. */
final class Things {
    private Things() {}

    // The server's.

    record Position(
            @Step(0.01) float x, @Step(0.01) float y, @Angle float facing) {}

    record Chest(int coins) {}

    record Beacon() {}

    record Hand(List<Integer> cards) {}

    record Diary(@Step(0.5) double mood) {}

    record Orders(long token) {}

    record Answer(long token) {}

    record Poster(Bytes picture) {}

    record Fuse(int charge) {}

    record Walk(
            @Range(min = -1, max = 1) int dx,
            @Range(min = -1, max = 1) int dy) {}

    record Pay(int serial, Entity from, Entity to, int coins) {}

    record Draw(int serial) implements Request<Integer> {}

    record Light(int serial) {}

    record Dig(int serial, int x, int y, int cell) {}

    record Wander(int serial) {}

    record Riddle(int number) implements Request<Integer> {}

    record Whisper(Player to, Bytes words) {}

    record Bang(Entity firework) {}

    // Owners' and the host's.

    record Ball() {}

    record Kite() {}

    record Balloon() {}

    record Stall() {}

    record Spin(int turns) {}

    record Tally(int count) {}

    record Takings(int count) {}

    record Tap(int serial, Entity target) {}

    record Build(int serial) {}

    record Wave(@Button boolean hand) {}

    // Simulated, and edited.

    record Track(double length, double slope) {}

    record Cart(Entity track, double along, double speed) {}

    record Spark(int life) {}

    record Push(int serial, Entity cart) {}
}
