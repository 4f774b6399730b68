package dev.sameworld.internal.content;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads JSON as maps, lists, strings, doubles, booleans and an empty optional for null. A client has no library for it. */
final class Json {
    private static final int MAX_DEPTH = 32;
    private static final Pattern WORD = Pattern.compile("true|false|null|-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");
    private static final Pattern CODE_UNIT = Pattern.compile("u\\p{XDigit}{4}");

    private final String text;
    private final Matcher word;
    private final Matcher codeUnit;
    private final Set<String> wanted;
    private int valuesLeft;
    private int at;

    private Json(String text, Set<String> wanted, int mostValues) {
        this.text = text;
        this.word = WORD.matcher(text);
        this.codeUnit = CODE_UNIT.matcher(text);
        this.wanted = wanted;
        this.valuesLeft = mostValues;
    }

    /**
     * Throws an {@link IllegalArgumentException} that is fit to show. A value can take twenty times its bytes, so only the wanted
     * members of each object are kept, and only so many values in all.
     */
    static Object parse(byte[] bytes, Set<String> wanted, int mostValues) {
        Json json = new Json(SavedText.decode(bytes), wanted, mostValues);
        Object value = json.value(0, true);
        json.skipSpace();
        if (json.at < json.text.length()) {
            throw json.expected("the end");
        }
        return value;
    }

    /** For text with no control character. */
    static String quote(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private Object value(int depth, boolean kept) {
        if (depth > MAX_DEPTH) {
            throw expected("less nesting");
        } else if (kept && --valuesLeft < 0) {
            throw new IllegalArgumentException("it lists more than a manifest can");
        } else if (take('{')) {
            Map<String, Object> members = new LinkedHashMap<>();
            repeatUntil('}', () -> member(members, depth, kept));
            return members;
        } else if (take('[')) {
            List<Object> items = new ArrayList<>();
            repeatUntil(']', () -> {
                Object item = value(depth + 1, kept);
                if (kept) {
                    items.add(item);
                }
            });
            return items;
        } else if (take('"')) {
            return restOfString();
        } else if (!word.region(at, text.length()).lookingAt()) {
            throw expected("a value");
        }
        at = word.end();
        return switch (word.group()) {
            case "true", "false" -> Boolean.valueOf(word.group());
            case "null" -> Optional.empty();
            default -> Double.valueOf(word.group());
        };
    }

    private void repeatUntil(char end, Runnable item) {
        if (!take(end)) {
            do {
                item.run();
            } while (take(','));
            require(end);
        }
    }

    private void member(Map<String, Object> members, int depth, boolean objectKept) {
        require('"');
        String name = restOfString();
        require(':');
        boolean kept = objectKept && wanted.contains(name);
        Object value = value(depth + 1, kept);
        if (kept) {
            members.put(name, value);
        }
    }

    private String restOfString() {
        StringBuilder string = new StringBuilder();
        while (at < text.length() && text.charAt(at) >= ' ') {
            char next = text.charAt(at++);
            if (next == '"') {
                return string.toString();
            }
            string.append(next == '\\' ? escaped() : next);
        }
        throw expected("a closing quote");
    }

    private char escaped() {
        if (codeUnit.region(at, text.length()).lookingAt()) {
            at = codeUnit.end();
            return (char) Integer.parseInt(codeUnit.group().substring(1), 16);
        }
        int known = at < text.length() ? "\"\\/bfnrt".indexOf(text.charAt(at)) : -1;
        if (known < 0) {
            throw expected("an escape");
        }
        at++;
        return "\"\\/\b\f\n\r\t".charAt(known);
    }

    private void skipSpace() {
        while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
    }

    private boolean take(char mark) {
        skipSpace();
        boolean there = at < text.length() && text.charAt(at) == mark;
        at += there ? 1 : 0;
        return there;
    }

    private void require(char mark) {
        if (!take(mark)) {
            throw expected("'" + mark + "'");
        }
    }

    private IllegalArgumentException expected(String what) {
        long line = 1 + text.chars().limit(at).filter(each -> each == '\n').count();
        return new IllegalArgumentException("it is not JSON: line " + line + " should have " + what);
    }
}
