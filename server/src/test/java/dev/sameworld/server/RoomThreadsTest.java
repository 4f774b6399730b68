package dev.sameworld.server;

import static dev.sameworld.server.Yard.GAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Disconnected.Reason;
import dev.sameworld.Game;
import dev.sameworld.RoomHandle;
import dev.sameworld.client.Client;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.server.Yard.Said;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RoomThreadsTest extends LoopbackFixture {
    private final CountDownLatch held = new CountDownLatch(1);
    private final CountDownLatch release = new CountDownLatch(1);

    @BeforeAll
    static void loadTheEngine() {
        warmUp();
    }

    @Test
    void manyRoomsShareFewThreads() {
        Set<String> threads = ConcurrentHashMap.newKeySet();
        Game game = GAME.toBuilder()
                .tickRate(20)
                .system("note", tx -> threads.add(Thread.currentThread().getName()))
                .build();
        Server server = start(Server.of(game).threads(2));
        List<CompletableFuture<Client>> joins = new ArrayList<>();

        for (int i = 0; i < 200; i++) {
            server.open(game, "room " + i);
            if (i % 20 == 0) {
                joins.add(Client.joining(game, server.url(game, "room " + i)).joinAsync());
            }
        }

        joins.forEach(joining -> assertRoomGoesOn(closeLater(joining.join())));
        assertThat(server.rooms(game))
                .hasSize(200)
                .map(room -> room.submit(tx -> tx.room().equals(room.name())))
                .allMatch(answer -> answer.join());
        assertThat(threads).isSubsetOf("sameworld-room-1", "sameworld-room-2");
    }

    @Test
    void stuckRoomHoldsUpNoOtherWhileAThreadIsFree() throws InterruptedException {
        Server server = start(Server.of(GAME).threads(2));
        List<Client> players = List.of(join(server, "a"), join(server, "b"), join(server, "c"));
        var stuck = server.open(GAME, "stuck").submit(tx -> hold());
        held.await();

        players.forEach(LoopbackFixture::assertRoomGoesOn);

        release.countDown();
        assertThat(stuck.join()).isTrue();
    }

    @Test
    void slowWorkLeavesTheRoomTicking() throws InterruptedException {
        Server server = start(Server.of(GAME).threads(1));
        Client ann = join(server);
        List<Said> heard = new ArrayList<>();
        ann.onEvent(Said.class, heard::add);
        inRoom(server, tx -> tx.async(this::hold, (later, done) -> later.emit(new Said("done: " + done.value()))));
        held.await();

        assertRoomGoesOn(ann);
        release.countDown();

        updateUntil(ann, () -> !heard.isEmpty());
        assertThat(heard).containsExactly(new Said("done: true"));
    }

    @Test
    void closeFromTheNetworkFollowsWhatAnUnfinishedTickHasSent() throws IOException, InterruptedException {
        Game game = GAME.toBuilder()
                .system("hold once someone is in", tx -> {
                    if (!tx.players().isEmpty()) {
                        hold();
                    }
                })
                .build();
        RawSocket raw = connect(start(game));
        closeLater(release::countDown);
        raw.askToJoin(game);
        held.await();

        raw.send(RawSocket.FINAL | RawSocket.TEXT, new byte[0]);

        assertThat(raw.nextSection()).isEqualTo(Section.WELCOME);
        assertThat(raw.closeReason()).isEqualTo(Reason.MALFORMED);
    }

    private boolean hold() {
        held.countDown();
        return Gate.passes(release);
    }

    @Test
    void loneRoomKeepsToOneThread() {
        RoomHandle room = start(Server.of(GAME).threads(4)).open(GAME, "alone");

        Set<Thread> threads = new HashSet<>();
        for (int tick = 0; tick < 6; tick++) {
            threads.add(room.submit(tx -> Thread.currentThread()).join());
        }

        assertThat(threads).hasSize(1);
    }
}
