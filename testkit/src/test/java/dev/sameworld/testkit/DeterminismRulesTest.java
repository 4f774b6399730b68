package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeterminismRulesTest {
    private static final JavaClasses SUSPECTS = new ClassFileImporter().importClasses(Suspects.class.getNestMembers());

    @ParameterizedTest
    @CsvSource({
        "NO_CLOCKS, sim.step()",
        "NO_UNSEEDED_RANDOMNESS, sim.random()",
        "NO_INEXACT_MATH, StrictMath",
        "NO_HASH_ORDER, LinkedHashMap",
        "NO_IDENTITY_HASHES, ordinal()",
        "NO_PARALLELISM, sequential",
        "NO_MUTABLE_STATICS, singleton"
    })
    void ruleReportsItsMarkedLinesAndNoOthers(String name, String remedy) throws Exception {
        ArchRule rule = (ArchRule) DeterminismRules.class.getField(name).get(null);
        List<String> source = Files.readAllLines(Path.of("src/test/java/dev/sameworld/testkit/Suspects.java"));

        List<String> faults = rule.evaluate(SUSPECTS).getFailureReport().getDetails();

        assertThat(faults)
                .allMatch(fault -> fault.substring(fault.lastIndexOf("; ")).contains(remedy));
        assertThat(faults.stream()
                        .map(fault -> Integer.parseInt(fault.replaceFirst(".*?\\(Suspects.java:(\\d+)\\).*", "$1")))
                        .filter(line -> line > 0)
                        .distinct()
                        .map(line -> source.get(line - 1)))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(source.stream()
                        .filter(line -> line.endsWith("// " + name))
                        .toList());
        assertThat(DeterminismRules.ALL.evaluate(SUSPECTS).getFailureReport().getDetails())
                .containsAll(faults);
    }

    @Test
    void mutableStaticFieldsAreReportedWhereDeclaredOrBorrowed() {
        assertThatThrownBy(() -> DeterminismRules.check(Suspects.Fields.class))
                .hasMessageContainingAll("Fields.NEXT", "Fields.DICE", "Fields.counter", "(3 times)");
        assertThatThrownBy(() -> DeterminismRules.check(Suspects.Borrower.class))
                .hasMessageContaining("Fields.counter");
    }

    @Test
    void classesInsideThoseNamedAreCheckedAndHashOrderSaysWhereItBegan() {
        assertThatThrownBy(() -> DeterminismRules.check(Suspects.class))
                .hasMessageFindingMatch("Tables.read.* in the order of the Map.of at \\(Suspects.java:\\d+\\)");
    }

    @Test
    void soundGamePasses() {
        DeterminismRules.check(Yard.class);
    }

    @Test
    void packagesAreCheckedAndAMisspeltOneIsRefused() {
        DeterminismRules.checkPackages("dev.sameworld.internal.wire");
        assertThatThrownBy(() -> DeterminismRules.checkPackages("dev.sameworld.client.internal"))
                .hasMessageContaining("System.nanoTime");
        assertThatThrownBy(() -> DeterminismRules.checkPackages("dev.sameworld.internal.wire", "dev.sameworld.wyre"))
                .hasMessageContaining("dev.sameworld.wyre has no classes");
    }
}
