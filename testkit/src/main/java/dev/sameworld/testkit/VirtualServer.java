package dev.sameworld.testkit;

import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.room.Directory;
import dev.sameworld.internal.room.Room;
import dev.sameworld.internal.room.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The shell that runs rooms on a timeline. A seed decides everything, secrets included. */
final class VirtualServer implements Shell {
    record RuleError(String rule, Throwable error) {}

    final Timeline time = new Timeline();
    final Directory directory;
    final List<RuleError> errors = new ArrayList<>();
    private final Random secrets;
    private final Random network;

    VirtualServer(Game game, Limits limits, long seed) {
        this.secrets = new Random(seed);
        this.network = new Random(secrets.nextLong());
        this.directory = new Directory(List.of(game), limits, this);
        time.every(Ticks.NANOS_PER_SECOND, () -> {
            directory.sweep();
            return true;
        });
    }

    Pipe pipe(Link link) {
        return new Pipe(time, network, link);
    }

    @Override
    public long nanoTime() {
        return time.now();
    }

    @Override
    public void fillSecret(byte[] bytes) {
        secrets.nextBytes(bytes);
    }

    /** Between ticks, on the test's thread, so that a run repeats exactly. */
    @Override
    public void runSlowWork(Runnable work) {
        time.at(time.now(), work);
    }

    @Override
    public void start(Room room) {
        tick(room, time.now(), 0);
    }

    private void tick(Room room, long startNanos, long count) {
        time.at(startNanos + room.ticks().toNanos(count), () -> {
            if (room.tick()) {
                tick(room, startNanos, count + 1);
            }
        });
    }

    @Override
    public void ruleFailed(String rule, Throwable error) {
        errors.add(new RuleError(rule, error));
    }
}
