package dev.sameworld.internal.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Game;
import dev.sameworld.Place;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.Ticks;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SearchCostTest {
    record Position(double x, double y) {}

    @Test
    void shortSearchLooksAtLittleOfWhatALongSightCovers() {
        Game game = Game.named("valley")
                .component(Position.class, c -> c.location().visibleWithin(80))
                .build();
        CellIndex cells = new WorldState(GameDefinition.of(game).types().components(), new Ticks(20)).cells();
        for (int id = 0; id < 160 * 160; id++) {
            int row = id / 160;
            cells.move(id, null, Place.of(id % 160 - 80, row - 80));
        }
        List<Long> offered = new ArrayList<>();

        cells.forEachCandidate(Place.of(0, 0), 5, offered::add);

        assertThat(offered).hasSizeBetween(81, 250);
    }
}
