package dev.sameworld.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Disconnected.Reason;
import dev.sameworld.testkit.FaultSimulator;
import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeedsTest {
    private static final FaultSimulator SIMULATOR = Fairground.simulator();

    @Test
    void fixedSetPassesAndReachesEachWayOfLosingAConnection() {
        Set<Reason> reached = EnumSet.noneOf(Reason.class);

        Fairground.simulator()
                .onJoin(client -> {
                    Visitors.listen(client);
                    client.onDrop(why -> reached.add(why.reason()));
                    client.onClose(why -> reached.add(why.reason()));
                })
                .check(41, 200);

        assertThat(reached)
                .contains(
                        Reason.LEFT,
                        Reason.KICKED,
                        Reason.REPLACED,
                        Reason.SERVER_STOPPED,
                        Reason.TOO_SLOW,
                        Reason.TIMED_OUT,
                        Reason.CONNECTION_LOST);
    }

    @Test
    void javaScriptClientDecodesTheTrafficAsJavaDoes() {
        SIMULATOR.checkWithJavaScript(1, 40);
    }

    /** A seed's meaning drifts as the game and the engine change, so what each found also has a test of its own in the test kit. */
    @ParameterizedTest
    @ValueSource(longs = {22944, 25016})
    void seedThatOnceFailedPasses(long seed) {
        SIMULATOR.run(seed);
    }

    @Test
    @Tag("long")
    void largerSetPasses() {
        SIMULATOR.check(241, 1500);
    }
}
