package dev.sameworld.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.Authenticator;
import dev.sameworld.Game;
import dev.sameworld.Refusal;
import dev.sameworld.cli.terminal.Failure;
import dev.sameworld.internal.game.GameDefinition;
import java.security.MessageDigest;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who may be the host of a game that reserves the role: whoever has the secret, or a token with the subject. */
final class ReservedHost {
    static final String VARIABLE = "SAMEWORLD_HOST_SECRET";

    /** It marks the credential as a host's, so that a wrong secret is refused and not taken for a new guest's. */
    private static final String PREFIX = "host:";

    private static final String IDENTITY = "host";
    private static final int SHORTEST_SECRET = 32;
    private static final int LONGEST_SECRET = 1024;

    private final byte @Nullable [] credential;
    private final @Nullable String subject;

    ReservedHost(@Nullable String secret, @Nullable String subject) {
        if (secret != null && (secret.length() < SHORTEST_SECRET || secret.length() > LONGEST_SECRET)) {
            throw new Failure(
                    "the host's secret must have " + SHORTEST_SECRET + " to " + LONGEST_SECRET + " characters",
                    "make one with 'openssl rand -hex 32'");
        }
        this.credential = secret == null ? null : (PREFIX + secret).getBytes(UTF_8);
        this.subject = subject;
    }

    /** If nobody is named, a game with code keeps its own test. A schema file has none. */
    List<Game> applyTo(List<Game> games, boolean haveCode) {
        boolean named = credential != null || subject != null;
        boolean wanted = games.stream().anyMatch(ReservedHost::reserves);
        if (named && !wanted) {
            throw new Failure(
                    "the server has a host's secret or subject, but the game does not reserve the role",
                    "give the game \"host\": \"reserved\" or hostedBy, or remove " + VARIABLE + " and reservedHost");
        } else if (wanted && !named && !haveCode) {
            throw new Failure(
                    "the game reserves the role of host, but for nobody",
                    "put a secret in " + VARIABLE + ", or give the config file a reservedHost");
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
        if (credential == null) {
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
