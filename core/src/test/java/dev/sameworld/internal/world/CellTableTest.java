package dev.sameworld.internal.world;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CellTableTest {
    private static final long CELL = 7;

    /** An id that comes or goes moves the rest of its list, so one long list would make a crowd's cost quadratic. */
    @Property(seed = "1", tries = 10)
    void crowdedCellKeepsItsIdsInOrderInShortLists(@ForAll long seed) {
        Random random = new Random(seed);
        CellTable table = new CellTable();
        Map<Long, Long> model = new TreeMap<>();
        for (int wave = 0; wave < 6; wave++) {
            for (long spot = 0; spot < 3000; spot++) {
                long id = random.nextInt(10_000);
                table.put(CELL, id, spot);
                model.put(id, spot);
            }
            assertThat(contents(table)).isEqualTo(List.copyOf(model.entrySet()));

            List<Long> ids = new ArrayList<>(model.keySet());
            Collections.rotate(ids, random.nextBoolean() ? 0 : random.nextInt(ids.size()));
            for (long id : ids.subList(0, wave % 3 == 2 ? ids.size() : random.nextInt(ids.size()))) {
                table.remove(CELL, id);
                model.remove(id);
            }
            assertThat(contents(table)).isEqualTo(List.copyOf(model.entrySet()));
            assertThat(table.size()).isEqualTo(model.isEmpty() ? 0 : 1);
        }
    }

    private static List<Map.Entry<Long, Long>> contents(CellTable table) {
        List<Map.Entry<Long, Long>> pairs = new ArrayList<>();
        table.forEachIn(CELL, (cell, list) -> {
            assertThat(SpotList.size(list)).isLessThan(512);
            for (int place = 1; place < SpotList.end(list); place += 2) {
                pairs.add(Map.entry(list[place], list[place + 1]));
            }
        });
        return pairs;
    }
}
