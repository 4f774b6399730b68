package dev.sameworld.bench.versus;

import com.sun.management.ThreadMXBean;
import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.bench.versus.ClientCosts.Frame;
import dev.sameworld.bench.versus.ClientCosts.Phase;
import dev.sameworld.bench.versus.Wanderers.SmallPose;
import dev.sameworld.client.Client;
import dev.sameworld.client.Readout;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Draws the crowd with the Java client, as watcher.js does with the other. */
final class JavaWatcher {
    private static final long FRAME_NANOS = 1_000_000_000 / ClientCosts.FRAMES_PER_SECOND;
    private static final int WIDTH = 4;

    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final Client client;
    private final Readout poses;

    /** Where the ordinary read puts the numbers, so that both ways end with them in an array. */
    private final float[] copied;

    private int next;

    private JavaWatcher(Client client) {
        this.client = client;
        this.poses = client.readout(SmallPose.class, "x", "y", "z", "yaw");
        this.copied = new float[WIDTH * poses.read()];
    }

    static ClientCosts measure(WatchedCrowd.Plan plan) {
        try (WatchedCrowd crowd = new WatchedCrowd();
                Client client = Client.join(crowd.wanderers.game, crowd.url())) {
            JavaWatcher watcher = new JavaWatcher(client);
            List<Frame> frames = watcher.play(plan);
            while (!crowd.restsAt(crowd.wanderers.sightings(client.world()))) {
                client.update();
            }
            watcher.requireBothWaysAgree();
            return ClientCosts.of("Java " + Runtime.version().feature(), frames);
        }
    }

    private List<Frame> play(WatchedCrowd.Plan plan) {
        List<Frame> frames = new ArrayList<>();
        for (long tick = 0; tick < plan.ticks(); ) {
            if (!client.connected()) {
                throw new FailedRun("the Java client lost its connection");
            }
            LockSupport.parkNanos(FRAME_NANOS - Math.floorMod(System.nanoTime(), FRAME_NANOS));
            Phase phase = plan.phaseAt(tick);
            Frame frame = frame(phase, phase == Phase.WARM_UP ? frames.size() % 2 == 0 : phase == Phase.READOUT);
            frames.add(frame);
            // A frame that comes late brings many ticks, and must not pass over a phase.
            tick += Math.min(1, frame.ticks());
        }
        return frames;
    }

    private Frame frame(Phase phase, boolean withReadout) {
        long tick = client.replica().tick();
        long bytesBefore = threads.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        client.update();
        long updated = System.nanoTime();
        long bytesBetween = threads.getCurrentThreadAllocatedBytes();
        long reading = System.nanoTime();
        if (withReadout) {
            poses.read();
        } else {
            readEach();
        }
        long end = System.nanoTime();
        long bytesAfter = threads.getCurrentThreadAllocatedBytes();
        return new Frame(
                phase,
                client.replica().tick() - tick,
                (updated - start) / 1e6,
                bytesBetween - bytesBefore,
                (end - reading) / 1e6,
                bytesAfter - bytesBetween);
    }

    private void readEach() {
        next = 0;
        client.world().each(SmallPose.class, (entity, pose) -> {
            copied[next++] = (float) pose.x();
            copied[next++] = (float) pose.y();
            copied[next++] = (float) pose.z();
            copied[next++] = (float) pose.yaw();
        });
    }

    private void requireBothWaysAgree() {
        readEach();
        int count = poses.read();
        if (!Arrays.equals(copied, Arrays.copyOf(poses.numbers(), WIDTH * count))) {
            throw new FailedRun("the Java client's readout differs from its world");
        }
    }
}
