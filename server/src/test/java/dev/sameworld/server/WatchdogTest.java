package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected.Reason;
import dev.sameworld.Game;
import dev.sameworld.RoomHandle;
import dev.sameworld.Tx;
import dev.sameworld.UnknownOutcome;
import dev.sameworld.client.Client;
import dev.sameworld.server.Keep.Earn;
import dev.sameworld.server.Keep.Name;
import dev.sameworld.server.Keep.Purse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class WatchdogTest extends HangFixture {
    @Test
    void othersGetAThreadInPlaceOfOneThatIsHeldUp() {
        serve(Keep.GAME, builder -> builder.threads(1).tickTimeout(Duration.ofHours(1)));
        Client ann = enter("ann");
        CompletableFuture<Boolean> slow = server.open(game, "slow").submit(tx -> hang());
        hung.acquireUninterruptibly();

        assertThat(ann.await(ann.send(new Earn(1)))).isEqualTo(1);

        gate.release();
        assertThat(slow.join()).isTrue();
    }

    @Test
    void hungRoomIsReportedAndClosedAndItsThreadCanDoNothingWhenItWakes() {
        serve(Keep.GAME, builder -> builder.threads(1).tickTimeout(Duration.ofSeconds(2)));
        Client ann = enter("ann");
        ann.await(ann.send(new Earn(5)));
        RoomHandle lobby = room("lobby");
        AtomicBoolean committed = new AtomicBoolean();
        CompletableFuture<Boolean> stuck = lobby.submit(tx -> {
            tx.set(ann.avatar(), new Purse(99));
            tx.afterCommit(() -> committed.set(true));
            return hang();
        });
        CompletableFuture<Long> behind = lobby.submit(Tx::tick);
        hung.acquireUninterruptibly();

        assertEnds(ann, Reason.FAILED, "the room stopped responding");
        lobby.closed().join();
        assertThatThrownBy(stuck::join).hasCauseInstanceOf(UnknownOutcome.class);
        assertThat(behind).isCompletedExceptionally();
        assertThat(get("/api/status").at("/hangs/0").toString()).contains("\"room\":\"lobby\"", "HangFixture.hang");

        // It wakes before the room is opened again, so the store alone would not stop it.
        gate.release();
        waitUntil(() -> call("GET", "/metrics", "").text().contains("sameworld_stuck_threads 0.0"));
        Client back = enter("ann");
        assertThat(back.replica().get(back.avatar(), Purse.class)).isEqualTo(new Purse(5));
        assertThat(committed).isFalse();
    }

    @Test
    void playersHearWhyTheRoomEndedThoughItsLastHookHangs() {
        serve(Yard.GAME.toBuilder().onClose(tx -> hang()).build());
        Client ann = enter("ann");

        inRoom(server, tx -> tx.endRoom("time is up"));

        assertEnds(ann, Reason.ROOM_ENDED, "time is up");
    }

    @Test
    void travellerToARoomThatHangsIsOfferedAgainAndArrivesOnce() {
        AtomicBoolean first = new AtomicBoolean(true);
        Game hangsOnce = Keep.GAME.toBuilder()
                .onArrive((tx, player, carried) -> {
                    if (first.getAndSet(false)) {
                        hang();
                    }
                })
                .build();
        serve(hangsOnce, builder -> builder.tickTimeout(Duration.ofSeconds(2)));
        Client ann = closeLater(joining("ann", "lobby").join());
        server.open(game, "tower").submit(Tx::tick).join();

        post(at(ann) + "/travel", "{'room': 'tower'}").json();

        while (!ann.room().equals("tower") || !ann.connected()) {
            ann.update(Duration.ofMillis(10));
        }
        assertThat(room("tower").submit(tx -> tx.entities(Name.class)).join()).hasSize(1);
        assertThat(get("/api/status").get("hangs").findValuesAsText("room")).containsExactly("tower");
    }
}
