package dev.sameworld.server.internal.isle;

import com.nimbusds.jose.util.JSONObjectUtils;
import java.text.ParseException;
import java.util.Map;
import java.util.function.UnaryOperator;

/** What a POST may set on a room. */
record Settings(int maxPlayers, boolean isPublic) {
    static final Settings DEFAULT = new Settings(5, true);
    static final Settings UNCAPPED = new Settings(Integer.MAX_VALUE, false);

    private static final int LOWEST_CAP = 2;
    private static final int HIGHEST_CAP = 64;

    /** The change that a POST's body asks for. Broken JSON, or a member of the wrong type, changes nothing. */
    static UnaryOperator<Settings> change(String json) {
        Map<String, Object> members = members(json);
        return old -> new Settings(
                members.get("maxPlayers") instanceof Number cap
                        ? (int) Math.max(LOWEST_CAP, Math.min(HIGHEST_CAP, cap.doubleValue()))
                        : old.maxPlayers,
                members.get("isPublic") instanceof Boolean listed ? listed : old.isPublic);
    }

    private static Map<String, Object> members(String json) {
        try {
            // The parser would take an array of pairs for an object, and has no object for null.
            return json.strip().startsWith("{") ? JSONObjectUtils.parse(json) : Map.of();
        } catch (ParseException broken) {
            return Map.of();
        }
    }
}
