package dev.sameworld.server.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.Authenticator;
import dev.sameworld.Game;
import dev.sameworld.Refusal;
import dev.sameworld.internal.game.GameDefinition;
import java.security.MessageDigest;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who may be the host of a game that reserves the role: whoever has the secret, or a token with the subject. */
final class ReservedHost {
    /** It marks the credential as a host's, so that a wrong secret is refused and not taken for a new guest's. */
    private static final String PREFIX = "host:";

    private static final String IDENTITY = "host";
    private static final int SHORTEST_SECRET = 32;
    private static final int LONGEST_SECRET = 1024;

    private final Config config;
    private final byte @Nullable [] credential;
    private final @Nullable String subject;

    ReservedHost(Config config) {
        this.config = config;
        this.credential =
                config.get(Settings.HOST_SECRET, ReservedHost::credentialFor).orElse(null);
        this.subject = config.get(Settings.HOST_SUBJECT).orElse(null);
    }

    private static byte[] credentialFor(String secret) {
        if (secret.length() < SHORTEST_SECRET || secret.length() > LONGEST_SECRET) {
            throw new IllegalArgumentException("the secret must have " + SHORTEST_SECRET + " to " + LONGEST_SECRET
                    + " characters; make one with 'openssl rand -hex 32'");
        }
        return (PREFIX + secret).getBytes(UTF_8);
    }

    /** If nobody is named, a game with code keeps its own test. A schema file has none. */
    List<Game> applyTo(List<Game> games, boolean haveCode) {
        boolean named = credential != null || subject != null;
        boolean wanted = games.stream().anyMatch(ReservedHost::reserves);
        if (named && !wanted) {
            throw config.mistake(
                    credential == null ? Settings.HOST_SUBJECT : Settings.HOST_SECRET,
                    "the game does not reserve the role of host; give it \"host\": \"reserved\" or hostedBy, or remove this");
        } else if (wanted && !named && !haveCode) {
            throw new BadSetting(
                    "the game reserves the role of host, but for nobody; put a secret in "
                            + Settings.HOST_SECRET.variable() + ", or set " + Settings.HOST_SUBJECT.key(),
                    false);
        }
        return games.stream()
                .map(game -> named && reserves(game)
                        ? game.toBuilder().hostedBy(this::isHost).build()
                        : game)
                .toList();
    }

    private static boolean reserves(Game game) {
        return GameDefinition.of(game).settings().reservedHost != null;
    }

    private boolean isHost(String identity) {
        return identity.equals(IDENTITY) || (subject != null && identity.equals("jwt:" + subject));
    }

    /** Checks a host's credential, and leaves all others to the players' login. */
    Optional<Authenticator> before(Optional<Authenticator> players) {
        if (subject != null && players.isEmpty()) {
            throw config.mistake(
                    Settings.HOST_SUBJECT, "it is that of a token, but there is no login; add a [jwt] table");
        } else if (credential == null) {
            return players;
        }
        Authenticator others = players.orElse((game, given) -> Optional.empty());
        return Optional.of((game, given) -> {
            if (!given.startsWith(PREFIX)) {
                return others.identify(game, given);
            }
            // The time that this takes depends only on the length of its first argument.
            if (!MessageDigest.isEqual(given.getBytes(UTF_8), credential)) {
                throw new Refusal("that is not the host's secret");
            }
            return Optional.of(IDENTITY);
        });
    }
}
