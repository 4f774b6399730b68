package dev.sameworld.internal.room;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Authenticator;
import dev.sameworld.Disconnected;
import dev.sameworld.Refusal;
import dev.sameworld.internal.wire.Digests;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds out who a connection is, and hands it on. */
final class Login {
    private static final int CREDENTIAL_BYTES = 24;

    private final Directory directory;
    private final @Nullable Authenticator authenticator;

    Login(Directory directory, @Nullable Authenticator authenticator) {
        this.directory = directory;
        this.authenticator = authenticator;
    }

    void start(Connection connection, HostedGame game, String credential, Consumer<Visitor> then) {
        Runnable work = () -> {
            try {
                if (!connection.closed()) {
                    Visitor visitor = identify(connection, game, credential);
                    Disconnected objection = directory.objection(visitor.identity(), connection);
                    if (objection != null) {
                        throw objection;
                    }
                    directory.connections.greeted(connection);
                    then.accept(visitor);
                }
            } catch (Disconnected why) {
                connection.close(why);
            }
        };
        if (authenticator == null) {
            work.run();
            return;
        }
        Abandonable queued = new Abandonable(work);
        connection.whenEnded(queued::abandon);
        try {
            directory.shell.runSlowWork(queued);
        } catch (RejectedExecutionException e) {
            throw new Disconnected(Disconnected.Reason.UNAVAILABLE, "the server is too busy to check the credential");
        }
    }

    private Visitor identify(Connection connection, HostedGame game, String presented) {
        String credential = presented;
        String identity = ask(game.definition.name(), credential).orElse(null);
        if (identity == null) {
            credential = credential.isEmpty() ? newCredential() : credential;
            identity = Identities.ofGuest(credential);
        }
        if (game.settings().replay != null) {
            // Someone who played in the recorded room must not get their old id, and with it their view.
            identity = "viewer:" + identity;
        }
        return new Visitor(connection, game, credential, identity);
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
