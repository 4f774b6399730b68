package dev.sameworld.server.internal.isle;

import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A URL's path, not decoded. Its segments are printable ASCII, and so are safe in a log. */
record RelayPath(List<String> segments) {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    /**
     * Takes a request's target, with a character for each byte. Empty segments do not count, as clients add
     * {@code /room/} to an address that may end with a slash.
     */
    static RelayPath of(String target) {
        return new RelayPath(
                Arrays.stream(new QueryStringDecoder(target).rawPath().split("/"))
                        .filter(segment -> !segment.isEmpty())
                        .map(RelayPath::printable)
                        .toList());
    }

    /** Escapes as a browser does, so that a name with an accent is one room whoever escaped it. */
    private static String printable(String bytes) {
        StringBuilder text = new StringBuilder();
        bytes.chars().forEach(next -> {
            if (next > ' ' && next <= '~') {
                text.append((char) next);
            } else {
                text.append('%').append(HEX.toHexDigits((byte) next));
            }
        });
        return text.toString();
    }

    boolean isHealth() {
        return segments.isEmpty() || segments.equals(List.of("health"));
    }

    boolean isRoomList() {
        return segments.equals(List.of("rooms"));
    }

    @Nullable
    String roomName() {
        return segments.size() == 2 && segments.get(0).equals("room") ? segments.get(1) : null;
    }
}
