package dev.sameworld.internal.lobby;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names that the server gives to rooms. A private room's holds its code and a secret, so the name alone says that the room
 * is private: to a store, to a client, and to a server that has restarted.
 */
public final class RoomNames {
    /** No two look alike, few sound alike, and with no vowels they spell nothing. */
    private static final String CODE_SYMBOLS = "2346789CFHJKLMQRTWXY";

    private static final int CODE_LENGTH = 8;
    private static final String HALF_A_CODE = "[" + CODE_SYMBOLS + "]{" + CODE_LENGTH / 2 + "}";
    private static final Pattern CODE = Pattern.compile(HALF_A_CODE + HALF_A_CODE);
    private static final Pattern SEPARATORS = Pattern.compile("[\\s\\p{Z}\\p{Pd}]");
    private static final Pattern MATCHED = Pattern.compile("match-[0-9a-f]{16}");
    private static final Pattern PRIVATE =
            Pattern.compile("private-(" + HALF_A_CODE + "-" + HALF_A_CODE + ")-([0-9a-f]{6})[0-9a-f]{26}");

    private RoomNames() {}

    /** Each of these two takes 64 random hexadecimal digits. */
    public static String matched(String randomHex) {
        return "match-" + randomHex.substring(0, 16);
    }

    public static String secret(String randomHex) {
        // 60 bits leave no bias to speak of among 20^8 codes.
        long number = Long.parseLong(randomHex.substring(32, 47), 16);
        StringBuilder code = new StringBuilder();
        for (; code.length() < CODE_LENGTH; number /= CODE_SYMBOLS.length()) {
            code.append(CODE_SYMBOLS.charAt((int) (number % CODE_SYMBOLS.length())));
        }
        return "private-" + grouped(code.toString()) + "-" + randomHex.substring(0, 32);
    }

    /** Whether no client may make a room of this name. */
    public static boolean isReserved(String name) {
        return isPrivate(name) || MATCHED.matcher(name).matches();
    }

    /** A room that a rule names after a private one is private too, as listing it would give the secret away. */
    public static boolean isPrivate(String name) {
        return PRIVATE.matcher(name).find();
    }

    /** The text with each private room's name cut down to what lets nobody in, and still tells an operator which it is. */
    public static String withoutKeys(String text) {
        return PRIVATE.matcher(text).replaceAll("private-$2");
    }

    public static Optional<String> codeOf(String name) {
        Matcher parts = PRIVATE.matcher(name);
        return parts.matches() ? Optional.of(parts.group(1)) : Optional.empty();
    }

    /** The code that a person meant, whatever its case, spaces and dashes, if it can be one. */
    public static Optional<String> parseCode(String typed) {
        String bare = SEPARATORS.matcher(typed).replaceAll("").toUpperCase(Locale.ROOT);
        return CODE.matcher(bare).matches() ? Optional.of(grouped(bare)) : Optional.empty();
    }

    public static String describeCodes() {
        return "a code is " + CODE_LENGTH + " of the characters " + CODE_SYMBOLS;
    }

    private static String grouped(String bare) {
        return bare.substring(0, CODE_LENGTH / 2) + "-" + bare.substring(CODE_LENGTH / 2);
    }
}
