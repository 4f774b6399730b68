package dev.sameworld.testkit;

import dev.sameworld.Authenticator;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.internal.game.GameDefinition;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One of the games that a seed may play.
 *
 * @param game rigged, for the server and the players
 * @param hostsGame rigged, for the trusted hosts
 * @param hosts the identities of those
 */
record Variant(Game given, Game game, Game hostsGame, List<String> hosts) {
    private static final String HOSTS_CREDENTIAL = "the trusted host ";

    static Variant of(Game given) {
        Game rigged = Rigging.rig(given);
        return new Variant(given, rigged, rigged, List.of());
    }

    /** With those of the identities that it trusts. */
    Variant withHosts(Consumer<GameBuilder> hostsRules, List<String> identities) {
        List<String> trusted = identities.stream()
                .filter(GameDefinition.of(given).settings()::reservesHostFor)
                .distinct()
                .toList();
        if (trusted.isEmpty()) {
            return of(given);
        }
        GameBuilder builder = given.toBuilder();
        hostsRules.accept(builder);
        Game withRules = builder.build();
        if (countComponents(withRules) != countComponents(given)) {
            throw new IllegalArgumentException(
                    "a trusted host's rules add a component; declare it in the game that the server runs");
        }
        return new Variant(given, game, Rigging.rig(withRules), trusted);
    }

    private static int countComponents(Game game) {
        return GameDefinition.of(game).types().components().all().size();
    }

    static String credentialOf(String host) {
        return HOSTS_CREDENTIAL + host;
    }

    /** Everyone but a trusted host is a guest. */
    @Nullable
    Authenticator authenticator() {
        return hosts.isEmpty()
                ? null
                : (name, credential) -> credential.startsWith(HOSTS_CREDENTIAL)
                        ? Optional.of(credential.substring(HOSTS_CREDENTIAL.length()))
                        : Optional.empty();
    }
}
