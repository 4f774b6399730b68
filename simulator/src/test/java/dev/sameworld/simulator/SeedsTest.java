package dev.sameworld.simulator;

import dev.sameworld.testkit.FaultSimulator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeedsTest {
    private static final FaultSimulator SIMULATOR = Fairground.simulator();

    @Test
    void fixedSetPasses() {
        SIMULATOR.check(41, 200);
    }

    @Test
    void javaScriptClientDecodesTheTrafficAsJavaDoes() {
        SIMULATOR.checkWithJavaScript(1, 40);
    }

    /** In each, a slow component is last published in a tick that ends with no member in the room. */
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
