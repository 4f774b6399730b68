package dev.sameworld.rails;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

class PublicApiTest {
    @Test
    void programUsesOnlyThePublicApi() {
        StringWriter used = new StringWriter();
        PrintWriter out = new PrintWriter(used);

        int status = ToolProvider.findFirst("jdeps")
                .orElseThrow()
                .run(
                        out,
                        out,
                        "-verbose:class",
                        "--regex",
                        "dev\\.sameworld\\..*",
                        "target/classes",
                        "target/test-classes");

        assertThat(status).as(used::toString).isZero();
        assertThat(used.toString().lines())
                .anyMatch(line -> line.contains("-> dev.sameworld.Entity "))
                .noneMatch(line -> line.contains(".internal."));
    }
}
