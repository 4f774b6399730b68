package dev.sameworld.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The everyday run of each target: its seeds, the inputs that once found a fault, and a few mutations. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TargetsTest {
    private static final Path FOUND = Path.of("src/test/found");
    private static final int MUTATIONS = Boolean.getBoolean("tests.long") ? 3000 : 30;

    static List<String> targets() {
        return Targets.names();
    }

    @ParameterizedTest
    @MethodSource("targets")
    void acceptsItsSeedsAndSurvivesTheirMutations(String name) {
        Target target = Targets.named(name);
        Harness harness = new Harness(target);
        List<byte[]> seeds = target.seeds();
        for (int i = 0; i < seeds.size(); i++) {
            // A seed that is refused would leave all that lies behind the refusal unfuzzed.
            assertThat(harness.check(seeds.get(i)).accepted())
                    .as("seed %d of %s", i, name)
                    .isTrue();
        }

        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < MUTATIONS; i++) {
            byte[] input = Mutations.of(seeds.get(i % seeds.size()), random);
            try {
                refused += harness.check(input).accepted() ? 0 : 1;
            } catch (AssertionError fault) {
                throw new AssertionError(
                        name + " fails on the base64 of " + Base64.getEncoder().encodeToString(input), fault);
            }
        }
        assertThat(refused).isPositive();
    }

    static List<Path> found() throws IOException {
        try (Stream<Path> files = Files.walk(FOUND)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** A file's folder names its target. */
    @ParameterizedTest
    @MethodSource("found")
    void survivesWhatOnceFoundAFault(Path file) throws IOException {
        new Harness(Targets.named(file.getParent().getFileName().toString())).check(Files.readAllBytes(file));
    }
}
