package dev.sameworld.server;

import static dev.sameworld.server.Yard.GAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Bytes;
import dev.sameworld.Disconnected.Reason;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.Player;
import dev.sameworld.Request;
import dev.sameworld.client.Client;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.server.Yard.Cargo;
import dev.sameworld.server.Yard.Clock;
import dev.sameworld.server.Yard.Position;
import dev.sameworld.server.Yard.Said;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class SlowClientsTest extends LoopbackFixture {
    private static final Limits FAST = Limits.DEFAULT.withClientBytesPerSecond(100 << 20);
    private static final Bytes PARCEL = noise(40_000);

    record Fetch() implements Request<Cargo> {}

    private final BlockingQueue<String> happenings = new LinkedBlockingQueue<>();
    private final Game depot = Game.named("depot")
            .tickRate(500)
            .request(Fetch.class, Cargo.class, (tx, player, fetch) -> {
                happenings.add("fetched");
                return new Cargo(PARCEL);
            })
            .onDrop((tx, player) -> happenings.add("dropped"))
            .build();

    @Test
    void firstViewOfManyMegabytesArrivesWholeWhileOthersPlayOn() {
        Server server = start(Limits.DEFAULT.withClientBytesPerSecond(8 << 20));
        Client ann = join(server);
        List<Cargo> cargo = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            cargo.add(new Cargo(noise(1_000_000 + i)));
        }
        inRoom(server, tx -> cargo.forEach(tx::spawn));
        updateUntil(ann, () -> ann.replica().entities(Cargo.class).size() == cargo.size());
        List<Long> ticksSeen = new ArrayList<>();
        ann.onChanged(Clock.class, (world, clock, before) -> ticksSeen.add(clock.tick()));

        CompletableFuture<Client> joining =
                Client.joining(GAME, server.url(GAME, "lobby")).joinAsync();
        updateUntil(ann, joining::isDone);

        Client bob = closeLater(joining.join());
        long joined = bob.replica().singleton(Clock.class).tick();
        updateUntil(ann, () -> ann.replica().singleton(Clock.class).tick() >= joined);
        assertThat(bob.replica().entities(Cargo.class))
                .map(entity -> bob.replica().get(entity, Cargo.class))
                .isEqualTo(cargo);
        assertThat(ticksSeen).hasSizeGreaterThan(50);
    }

    @Test
    void clientThatStopsReadingIsSentNoBacklogAndOthersPlayOn() throws IOException {
        Server server = start(FAST);
        Client ann = join(server);
        RawSocket deaf = connect(server);
        deaf.join(GAME);
        Entity crate = ann.avatar();

        for (int i = 0; i < 40; i++) {
            Cargo cargo = new Cargo(noise(50_000 + i));
            inRoom(server, tx -> tx.set(crate, cargo));
            updateUntil(
                    ann,
                    () -> cargo.equals(ann.replica().find(crate, Cargo.class).orElse(null)));
        }
        deaf.send(RawSocket.FINAL | RawSocket.CLOSE, new byte[0]);

        assertThat(deaf.drain()).isLessThan(100_000);
        assertThat(ann.replica().has(crate, Position.class)).isTrue();
    }

    @Test
    void clientThatLetsEventsPileUpIsToldWhy() throws IOException {
        Server server = start(Limits.DEFAULT.withMaxQueuedEvents(100));
        Client ann = join(server);
        RawSocket deaf = connect(server);
        Player player = deaf.join(GAME);

        inRoom(server, tx -> {
            for (int i = 0; i < 1000; i++) {
                tx.emitTo(player, new Said("news ".repeat(200)));
            }
        });

        assertThat(deaf.closeReason()).isEqualTo(Reason.TOO_SLOW);
        assertRoomGoesOn(ann);
    }

    @Test
    void clientThatAcknowledgesWithoutReadingIsTooSlow() throws Exception {
        Server server = start(Server.of(depot).limits(FAST));
        Client ann = joinOnceThereIsRoom(server, depot);
        RawSocket liar = connect(server);
        liar.join(depot);

        fetchWithoutReadingUntilDropped(liar);

        assertThat(liar.closeReason()).isEqualTo(Reason.TOO_SLOW);
        assertThat(ann.await(ann.send(new Fetch()))).isEqualTo(new Cargo(PARCEL));
    }

    @Test
    void droppedClientThatNeverReadsLosesItsSocket() throws Exception {
        Server server =
                start(Server.of(depot).limits(FAST.withMaxConnections(1).withHandshakeTimeout(Duration.ofSeconds(1))));

        fetchWithoutReadingUntilDropped(inTime(() -> connect(server), liar -> liar.join(depot)));

        assertThat(joinOnceThereIsRoom(server, depot).connected()).isTrue();
    }

    private void fetchWithoutReadingUntilDropped(RawSocket liar) throws Exception {
        long fetched = 0;
        do {
            BitWriter acknowledgement = Section.ACK.start().uint(fetched * PARCEL.length());
            Section.RECEIVED.start(acknowledgement).uint(fetched);
            liar.send(Section.COMMAND
                    .start(acknowledgement)
                    .uint(++fetched)
                    .uint(0)
                    .toBytes());
        } while (happenings.take().equals("fetched"));
    }
}
