package dev.sameworld.examples.survival;

import dev.sameworld.Range;
import dev.sameworld.Refusal;
import java.util.Map;
import java.util.TreeMap;

/** Counts by item id. Only its own player receives it. */
public record Inventory(Map<String, @Range(min = 1, max = Inventory.FULL_STACK) Integer> items) {
    public static final int FULL_STACK = 99;

    public int count(String item) {
        return items.getOrDefault(item, 0);
    }

    /** Refuses if the stack would overflow. */
    public Inventory plus(String item, int count) {
        if (count(item) + count > FULL_STACK) {
            throw new Refusal("you cannot carry more " + item);
        }
        Map<String, Integer> after = new TreeMap<>(items);
        after.merge(item, count, Integer::sum);
        return new Inventory(after);
    }

    /** Refuses if anything is missing, and names it. */
    public Inventory minus(Map<String, Integer> cost) {
        Map<String, Integer> after = new TreeMap<>(items);
        cost.forEach((item, count) -> {
            int left = count(item) - count;
            if (left < 0) {
                throw new Refusal("you need " + -left + " more " + item);
            }
            after.put(item, left);
        });
        after.values().removeIf(left -> left == 0);
        return new Inventory(after);
    }
}
