package dev.sameworld.cluster.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AllotmentTest {
    private final List<List<String>> shares = List.of(
            new ArrayList<>(IntStream.range(0, 256).mapToObj(String::valueOf).toList()),
            new ArrayList<>(),
            new ArrayList<>());

    /** Moves shards as Pekko would until none is to move, and returns how many each node has. */
    private List<Integer> settle(double... fullness) {
        List<Allotment.Holder<Integer>> holders = IntStream.range(0, 3)
                .mapToObj(node -> new Allotment.Holder<>(node, Allotment.Level.of(fullness[node]), shares.get(node)))
                .toList();
        for (int round = 0; !Allotment.surplus(holders).isEmpty(); round++) {
            assertThat(round).isLessThan(10);
            Set<String> moving = Allotment.surplus(holders);
            shares.forEach(share -> share.removeAll(moving));
            moving.forEach(shard -> shares.get(Allotment.choose(holders)).add(shard));
        }
        return shares.stream().map(List::size).toList();
    }

    @Test
    void fullNodeGivesItsShardsUpUntilItHasAmpleSpace() {
        assertThat(settle(0, 0, 0)).containsExactlyInAnyOrder(86, 85, 85);
        assertThat(settle(0.95, 0, 0).get(0)).isGreaterThanOrEqualTo(85);

        assertThat(settle(1, 0, 0)).containsExactly(0, 128, 128);
        assertThat(settle(0.95, 0, 0)).containsExactly(0, 128, 128);

        assertThat(settle(0.5, 0, 0)).containsExactlyInAnyOrder(86, 85, 85);
    }

    @Test
    void lastSpaceIsUsedAndThenNothingMoves() {
        assertThat(settle(1, 1, 0.99)).containsExactly(0, 0, 256);
        assertThat(settle(1, 1, 1)).containsExactly(0, 0, 256);
    }
}
