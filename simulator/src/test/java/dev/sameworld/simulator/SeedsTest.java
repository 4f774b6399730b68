package dev.sameworld.simulator;

import dev.sameworld.testkit.FaultSimulator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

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

    @Test
    @Tag("long")
    void largerSetPasses() {
        SIMULATOR.check(241, 1500);
    }
}
