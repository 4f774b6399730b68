package dev.sameworld.examples.rails;

import dev.sameworld.Refusal;
import dev.sameworld.Tx;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Leg;
import dev.sameworld.examples.rails.network.Line;
import dev.sameworld.examples.rails.network.Train;
import dev.sameworld.examples.rails.server.RailsRules;
import dev.sameworld.examples.rails.traffic.Driver;
import dev.sameworld.testkit.Determinism;
import dev.sameworld.testkit.DeterminismRules;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SystemsTest {
    @Test
    void systemsGiveTheSameOutcomeAfterAnyHistory() {
        Whims whims = new Whims(3);
        Determinism.of(() -> RailsRules.LAKESIDE)
                .setUp(tx -> tx.setSpeed(Rails.FASTEST))
                .eachTick(tx -> {
                    if (tx.tick() % 4 == 0) {
                        editIfItWillDo(tx, whims.tool(tx, whims.anyKind()));
                    }
                })
                .ticks(120)
                .check();
    }

    @Test
    void systemsNameNothingThatCouldDiffer() {
        DeterminismRules.checkPackages(Driver.class.getPackageName());
        DeterminismRules.check(Line.class, Train.class, Leg.class);
    }

    private static void editIfItWillDo(Tx tx, Consumer<Draft> tool) {
        try {
            RailsRules.build(tx, tool);
        } catch (Refusal unsuitable) {
            // A draft writes nothing until it has passed inspection.
        }
    }
}
