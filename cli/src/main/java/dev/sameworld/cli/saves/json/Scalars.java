package dev.sameworld.cli.saves.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.wire.Protocol;

/** Numbers and text, written so that they also survive tools that hold every number in a double. */
final class Scalars {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private Scalars() {}

    static JsonNode ofLong(long number) {
        return isSafe((double) number) ? NODES.numberNode(number) : NODES.textNode(Long.toString(number));
    }

    static long toLong(JsonNode json) {
        // A fraction or an exponent is read as a double, which past the safe range may have been rounded.
        if (json.isIntegralNumber()
                ? json.canConvertToLong()
                : json.canConvertToExactIntegral() && isSafe(json.doubleValue())) {
            return json.longValue();
        }
        try {
            return Long.parseLong(json.isTextual() ? json.textValue() : "");
        } catch (NumberFormatException e) {
            throw Members.mismatch(json, "a whole number of at most 64 bits");
        }
    }

    private static boolean isSafe(double number) {
        return Math.abs(number) <= (double) Protocol.MAX_SAFE_INTEGER;
    }

    static int toCount(JsonNode json) {
        long number = toLong(json);
        if (number < 0 || number > Integer.MAX_VALUE) {
            throw Members.mismatch(json, "from 0 to " + Integer.MAX_VALUE);
        }
        return (int) number;
    }

    /** A float gets its few digits, unless rounding them to a double and then to a float would miss it. */
    static JsonNode ofFloat(double exact) {
        double brief = Double.parseDouble(Float.toString((float) exact));
        return NODES.numberNode((float) brief == (float) exact ? brief : exact);
    }

    static double toDouble(JsonNode json) {
        if (!json.isNumber()) {
            throw Members.mismatch(json, "a number");
        }
        return json.doubleValue();
    }

    static String toText(JsonNode json) {
        if (!json.isTextual()) {
            throw Members.mismatch(json, "a string");
        }
        return whole(json.textValue());
    }

    static String whole(String text) {
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw new FieldError("has half of a surrogate pair, which is not text");
        }
        return text;
    }
}
