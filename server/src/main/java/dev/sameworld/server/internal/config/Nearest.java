package dev.sameworld.server.internal.config;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Finds the name that was meant. */
final class Nearest {
    /** Longer than any name. Comparing takes the product of two lengths. */
    private static final int MOST_LETTERS = 100;

    private Nearest() {}

    /** Case and separators do not count, and neither does a table that is left out or is the wrong one. */
    static String to(String typed, List<String> names) {
        return names.stream()
                .min(Comparator.comparingDouble(
                        name -> Math.min(difference(typed, name), 0.1 + difference(afterDot(typed), afterDot(name)))))
                .orElseThrow();
    }

    private static String afterDot(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** The share of letters that are not in a common subsequence, which is kind to a name with a word missing. */
    private static double difference(String first, String second) {
        String a = letters(first);
        String b = letters(second);
        int[][] common = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i < a.length(); i++) {
            for (int j = 0; j < b.length(); j++) {
                common[i + 1][j + 1] =
                        a.charAt(i) == b.charAt(j) ? common[i][j] + 1 : Math.max(common[i][j + 1], common[i + 1][j]);
            }
        }
        return 1 - 2.0 * common[a.length()][b.length()] / Math.max(1, a.length() + b.length());
    }

    private static String letters(String name) {
        return name.substring(0, Math.min(name.length(), MOST_LETTERS))
                .toLowerCase(Locale.ROOT)
                .replaceAll("^sameworld_|[^a-z0-9]", "");
    }
}
