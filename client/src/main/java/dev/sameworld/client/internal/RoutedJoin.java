package dev.sameworld.client.internal;

import dev.sameworld.Game;
import dev.sameworld.client.Client;
import dev.sameworld.client.Joining;
import dev.sameworld.client.Transport;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.message.Join;
import dev.sameworld.internal.replica.Handshake;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A join by any route. */
public final class RoutedJoin implements Joining {
    private final GameDefinition game;
    private final Route route;
    private String credential = "";
    private boolean spectator;
    private @Nullable Object options;
    private Duration timeout = Connector.DEFAULT_TIMEOUT;
    private @Nullable Transport transport;

    public RoutedJoin(Game game, Route route) {
        this.game = GameDefinition.of(game);
        this.route = route;
    }

    @Override
    public Joining credential(String secret) {
        if (!Join.isValid(secret)) {
            throw new IllegalArgumentException(
                    "a credential has 22 to 256 characters; use one from Client.credential()");
        }
        credential = secret;
        return this;
    }

    @Override
    public Joining asSpectator() {
        spectator = true;
        return this;
    }

    @Override
    public Joining options(Object roomOptions) {
        ValueType type = game.types().options();
        if (type == null) {
            throw new IllegalArgumentException(game.name() + " takes no options; declare them with .options(...)");
        }
        options = type.freeze(roomOptions);
        return this;
    }

    @Override
    public Joining timeout(Duration silence) {
        if (silence.isNegative() || silence.isZero() || silence.toDays() > 365) {
            throw new IllegalArgumentException("a join's timeout is above 0 and at most a year, not " + silence);
        }
        timeout = silence;
        return this;
    }

    @Override
    public Joining transport(Transport carrier) {
        transport = carrier;
        return this;
    }

    @Override
    public Client join() {
        return connector().connect(() -> false);
    }

    @Override
    public CompletableFuture<Client> joinAsync() {
        Connector connector = connector();
        CompletableFuture<Client> joined = new CompletableFuture<>();
        Thread thread = new Thread(
                () -> {
                    try {
                        Client client = connector.connect(joined::isDone);
                        if (!joined.complete(client)) {
                            client.close();
                        }
                    } catch (RuntimeException | Error e) {
                        joined.completeExceptionally(e);
                    }
                },
                "sameworld-join");
        thread.setDaemon(true);
        thread.start();
        return joined;
    }

    private Connector connector() {
        return new Connector(route, transport, new Handshake.Wish(game, credential, spectator, options, timeout));
    }
}
