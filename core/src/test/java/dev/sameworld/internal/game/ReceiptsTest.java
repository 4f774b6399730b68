package dev.sameworld.internal.game;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Bytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ReceiptsTest {
    @Test
    void eachChangeMatchesATreeAndLeavesTheCopyBeforeIt() {
        Random random = new Random(1);
        Map<Long, Bytes> tree = new TreeMap<>();
        Receipts receipts = Receipts.of(Map.of());

        for (int step = 0; step < 2000; step++) {
            Receipts before = receipts;
            Map<Long, Bytes> treeBefore = new TreeMap<>(tree);
            long sequence = random.nextInt(20);
            assertThat(receipts.containsKey(sequence)).isEqualTo(tree.containsKey(sequence));
            if (random.nextBoolean()) {
                Bytes receipt = Bytes.copyOf(new byte[] {(byte) step});
                tree.put(sequence, receipt);
                receipts = receipts.with(sequence, receipt);
            } else {
                tree.remove(sequence);
                receipts = (step % 7 == 0 ? Receipts.of(new HashMap<>(receipts)) : receipts).without(sequence);
            }

            assertThat(List.copyOf(receipts.entrySet())).isEqualTo(List.copyOf(tree.entrySet()));
            assertThat(treeBefore).isEqualTo(before);
        }
    }
}
