package dev.sameworld.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

@Timeout(300)
@EnabledOnOs(OS.LINUX)
class SoakTest {
    @Test
    void shortRunLeaksNoBufferAndLeavesTheRoomsEmpty() {
        StringWriter out = new StringWriter();

        int status = new CommandLine(new SoakCommand())
                .setOut(new PrintWriter(out))
                .execute("--clients", "20", "--minutes", "0.05");

        assertThat(out.toString()).containsPattern("\\d joins\\R").contains("No buffer leaked", "too short to judge");
        assertThat(status).isZero();
    }

    @Test
    void bufferThatIsNeverReleasedIsCounted(@TempDir Path data) {
        Sampler sampler = new Sampler(data);
        ResourceLeakDetector.Level before = ResourceLeakDetector.getLevel();
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
        try {
            ByteBufAllocator.DEFAULT.directBuffer(1).touch("this test leaks it on purpose");

            // Another thread hands what was collected to Netty.
            int leaks = 0;
            for (int tries = 0; leaks == 0 && tries < 100; tries++) {
                leaks = sampler.collectAndCountLeaks();
            }

            assertThat(leaks).isPositive();
        } finally {
            ResourceLeakDetector.setLevel(before);
        }
    }
}
