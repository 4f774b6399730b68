package dev.sameworld.internal.room;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Authenticator;
import dev.sameworld.Disconnected;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.internal.message.Join;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Finds out who a joining connection is, and sends it on to its room. */
final class Login {
    private static final int CREDENTIAL_BYTES = 24;

    private final Directory directory;
    private final @Nullable Authenticator authenticator;

    Login(Directory directory, @Nullable Authenticator authenticator) {
        this.directory = directory;
        this.authenticator = authenticator;
    }

    void start(Connection connection, RoomAddress address, Join join) {
        Runnable work = () -> {
            try {
                if (!connection.closed()) {
                    Arrival arrival = identify(connection, address, join);
                    Disconnected objection = directory.objection(arrival);
                    if (objection != null) {
                        throw objection;
                    }
                    directory.greeted(connection);
                    directory.route(address, arrival);
                }
            } catch (Disconnected why) {
                connection.close(why);
            }
        };
        if (authenticator == null) {
            work.run();
            return;
        }
        try {
            directory.shell.runSlowWork(work);
        } catch (RejectedExecutionException e) {
            throw new Disconnected(Disconnected.Reason.UNAVAILABLE, "the server is too busy to check the credential");
        }
    }

    private Arrival identify(Connection connection, RoomAddress address, Join join) {
        String credential = join.credential();
        String identity = ask(address.game(), credential).orElse(null);
        if (identity == null) {
            credential = credential.isEmpty() ? newCredential() : credential;
            identity = Identities.ofGuest(credential);
        }
        Player player = Identities.player(identity, join.spectator());
        return new Arrival(connection, directory.game(address.game()), address, join, credential, identity, player);
    }

    private Optional<String> ask(String game, String credential) {
        try {
            return authenticator == null ? Optional.empty() : requireNonNull(authenticator.identify(game, credential));
        } catch (Refusal refusal) {
            throw new Disconnected(Disconnected.Reason.REFUSED, refusal.reason());
        } catch (Throwable failure) {
            directory.report(game, "the authenticator", failure);
            throw new Disconnected(Disconnected.Reason.UNAVAILABLE, "the credential cannot be checked just now");
        }
    }

    private String newCredential() {
        return Digests.hex(directory.secret(CREDENTIAL_BYTES));
    }
}
