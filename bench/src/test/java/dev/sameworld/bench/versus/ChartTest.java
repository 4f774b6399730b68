package dev.sameworld.bench.versus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChartTest {
    private final ObjectNode results = ContestCommand.JSON.createObjectNode();

    @BeforeEach
    void fillIn() {
        for (String workload : List.of("crowd", "jerky", "open-world")) {
            ObjectNode sides = results.putObject(workload);
            sides.set("sameworld", ContestCommand.JSON.valueToTree(new Figures(2000, 1, 1, List.of())));
            sides.set("colyseus", ContestCommand.JSON.valueToTree(new Figures(6000, 1, 1, List.of())));
            sides.set("floor", ContestCommand.JSON.valueToTree(new Figures(2000, 1, 1, List.of())));
        }
    }

    @Test
    void barsAreInProportionAndCarryTheirFigures() {
        assertThat(Chart.draw(results)).containsSubsequence("width='55'", ">2,000<", "width='165'", ">6,000<");
    }

    @Test
    void missingSideIsNamed() {
        results.withObjectProperty("jerky").remove("floor");

        assertThatThrownBy(() -> Chart.draw(results)).hasMessageContaining("for floor on jerky");
    }
}
