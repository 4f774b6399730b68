package dev.sameworld.bench.versus;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.bench.measure.Spread;
import java.io.IOException;
import picocli.CommandLine.Command;

/** {@code scripts/bench capacity}. */
@Command(
        name = "capacity",
        description = "Times the ticks of the open world with 2,000 clients who send input, in a 512 MB heap.")
public final class CapacityCommand extends ContestCommand {
    /** Two seconds, so that the room's meter has spoken. */
    private static final int LEAST_TICKS = 40;

    @Override
    void measure(Contest contest, ObjectNode result) throws IOException, InterruptedException {
        requireAtLeast("--ticks", ticks, LEAST_TICKS);
        int clients = Scenario.CAPACITY.clients;
        Side ours = contest.enter(new SameworldSide("sameworld", Scenario.CAPACITY, jfr));
        run(contest);
        StrainGauge.Strain strain = ours.server
                .ask(SameworldServer.STRAIN, StrainGauge.Strain.class)
                .join();
        long inputsDue = (long) clients * ticks * rounds;
        if (strain.inputsHandled() < inputsDue) {
            throw new FailedRun("the room handled " + strain.inputsHandled() + " inputs of " + inputsDue
                    + ", so the clients fell behind; run this on an idle machine");
        }
        Spread tickMs = strain.tickMs();
        print(
                "%,d clients. A tick: median %.1f ms, p99 %.1f ms, longest %.1f ms",
                clients, tickMs.median(), tickMs.p99(), tickMs.max());
        print(
                "Heap: at most %.0f MB of %.0f in use, and %.0f MB live",
                strain.peakHeapMb(), strain.maxHeapMb(), strain.liveHeapMb());
        result.put("clients", clients)
                .put("tickP99Ms", tickMs.p99())
                .put("heapMb", strain.peakHeapMb())
                .put("tickMedianMs", tickMs.median())
                .put("tickMaxMs", tickMs.max())
                .put("liveHeapMb", strain.liveHeapMb())
                .put("maxHeapMb", strain.maxHeapMb());
    }
}
