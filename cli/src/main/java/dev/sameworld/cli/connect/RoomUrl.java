package dev.sameworld.cli.connect;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of a room's URL that a credential is kept by. */
record RoomUrl(String host, String game) {
    private static final Pattern SCHEME = Pattern.compile("wss?", Pattern.CASE_INSENSITIVE);

    /** After any prefix that a proxy needs. */
    private static final Pattern GAME_AND_ROOM = Pattern.compile(".*/([^/]+)/[^/]+/*");

    static Optional<RoomUrl> parse(String text) {
        try {
            URI url = new URI(text.replace(" ", "%20"));
            Matcher path = GAME_AND_ROOM.matcher(String.valueOf(url.getRawPath()));
            boolean valid = SCHEME.matcher(String.valueOf(url.getScheme())).matches()
                    && url.getHost() != null
                    && url.getPort() <= 0xFFFF
                    && url.getFragment() == null
                    && path.matches();
            return valid
                    ? Optional.of(new RoomUrl(url.getHost().toLowerCase(Locale.ROOT), path.group(1)))
                    : Optional.empty();
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }
}
