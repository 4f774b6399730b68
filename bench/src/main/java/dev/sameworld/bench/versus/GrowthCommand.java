package dev.sameworld.bench.versus;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code scripts/bench growth}. */
@Command(
        name = "growth",
        description = "Compares the open world's CPU with 72,000 still entities more, and at ten times its size.")
public final class GrowthCommand extends ContestCommand {
    enum Growth {
        STILL,
        TENFOLD
    }

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "WORLD",
            description = "Just still or tenfold. --jfr records the last that runs.")
    Set<Growth> only = EnumSet.allOf(Growth.class);

    @Override
    void measure(Contest contest, ObjectNode result) throws IOException, InterruptedException {
        boolean withTenfold = only.contains(Growth.TENFOLD);
        Side base = contest.enter(new SameworldSide("base", Scenario.OPEN_WORLD, null));
        if (only.contains(Growth.STILL)) {
            contest.enter(new SameworldSide("still", Scenario.STILL, withTenfold ? null : jfr));
        }
        if (withTenfold) {
            contest.enter(new SameworldSide("tenfold", Scenario.TENFOLD, jfr));
        }
        run(contest);
        for (Side grown : contest.sides().subList(1, contest.sides().size())) {
            double ratio = grown.figures().cpuMsPerTick() / base.figures().cpuMsPerTick();
            print("%s over base: %.2f in CPU", grown.name, ratio);
            result.put(grown.name + "Ratio", ratio);
        }
    }
}
