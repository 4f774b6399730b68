package dev.sameworld.testkit;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.Limits;
import dev.sameworld.MaxLength;
import dev.sameworld.Refusal;
import dev.sameworld.Tx;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.lobby.Lobby;
import dev.sameworld.internal.lobby.LocalLobby;
import dev.sameworld.internal.lobby.RoomAddress;
import dev.sameworld.internal.message.Hello;
import dev.sameworld.internal.message.Join;
import dev.sameworld.internal.message.NodeList;
import dev.sameworld.internal.room.Cluster;
import dev.sameworld.internal.room.Connection;
import dev.sameworld.internal.room.Directory;
import dev.sameworld.internal.room.Room;
import dev.sameworld.internal.room.RoomProbe;
import dev.sameworld.internal.room.Shell;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Peer;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import dev.sameworld.testkit.Realm.Purse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two nodes in virtual time. One has the room "home", and the other every other room. */
@SuppressWarnings("FutureReturnValueIgnored")
class TravelBetweenNodesTest {
    record Novelty(int level) {}

    record Plan(int floors) {}

    record Crate(@MaxLength(3 << 20) Bytes load) {}

    private static final String OTHER_VERSION = "that room's server runs another version of the game";

    private final Timeline time = new Timeline();
    private final MemoryStore store = new MemoryStore();
    private final Random secrets = new Random(1);
    private final List<String> refusals = new ArrayList<>();
    private final List<byte[]> heldUp = new ArrayList<>();
    private final List<byte[]> heardByAnn = new ArrayList<>();
    private List<String> nodes = List.of("ws://node/");
    private int lastParcelBytes;
    private final Node here = new Node(game().build(), true);
    private Node there = new Node(game().build(), false);
    private boolean cutOff = true;
    private boolean mayBuild = true;

    private GameBuilder game() {
        return Realm.game()
                .component(Crate.class)
                .roomOptions(Plan.class)
                .onCreate(Plan.class, (tx, plan) -> {
                    if (!mayBuild) {
                        throw new Refusal("no permit");
                    }
                })
                .dropGrace(ofMinutes(10))
                .onTravelRefused((tx, player, reason) -> refusals.add(reason));
    }

    private void pass(int seconds) {
        time.pass(ofSeconds(seconds).toNanos());
    }

    private void enter() {
        here.directory.open("realm", "home", null);
        Connection ann = here.directory.accept(Peer.of(heardByAnn::add, () -> {}), "/realm/home");
        ann.receive(new Hello(Protocol.VERSION, Protocol.ANY_GAME_VERSION).encode());
        ann.receive(
                Join.of("a".repeat(32)).encode(GameDefinition.of(game().build()).schema()));
        pass(1);
    }

    /** Every offer times out, and its parcel is held up. */
    private void setOut() {
        enter();
        here.ask("home", tx -> {
            tx.travel(
                    tx.holder(tx.entities(Purse.class).get(0)),
                    "cave",
                    tx.entities(Purse.class).get(0));
            return true;
        });
        pass(3);
        assertThat(heldUp).isNotEmpty();
        assertThat(here.purses("home")).isZero();
    }

    private void startThere(Game version) {
        there.directory.stop();
        pass(1);
        there = new Node(version, false);
    }

    @Test
    void travellerWhoNeverArrivedComesBackFromAnotherVersionAndALateParcelIsRefused() {
        setOut();
        startThere(game().component(Novelty.class).build());

        cutOff = false;
        pass(5);

        assertThat(refusals).containsExactly(OTHER_VERSION);
        assertThat(here.purses("home")).isEqualTo(1);

        startThere(game().build());
        there.directory.receive(heldUp.get(0));
        pass(1);
        assertThat(there.purses("cave")).isZero();
    }

    @Test
    void travellerWhoDidArriveStaysThereThroughAnUpgrade() {
        setOut();
        there.directory.receive(heldUp.get(0));
        pass(1);
        startThere(game().component(Novelty.class).build());

        cutOff = false;
        pass(5);

        assertThat(refusals).isEmpty();
        assertThat(here.purses("home")).isZero();
        assertThat(here.room("home").busy()).isFalse();
        assertThat(there.purses("cave")).isEqualTo(1);
    }

    @Test
    void travellerComesBackFromARoomThatCannotBeMadeOnceNoParcelCanBeOnItsWay() {
        setOut();
        mayBuild = false;

        cutOff = false;
        pass(50);
        assertThat(refusals).isEmpty();

        pass(15);
        assertThat(refusals).containsExactly("no permit");
        assertThat(here.purses("home")).isEqualTo(1);
    }

    private void carry(int bytes) {
        cutOff = false;
        enter();
        here.ask("home", tx -> {
            Entity avatar = tx.entities(Purse.class).get(0);
            tx.set(avatar, new Crate(Bytes.copyOf(new byte[bytes])));
            tx.travel(tx.holder(avatar), "cave", avatar);
            return true;
        });
        pass(3);
    }

    @Test
    @Tag("edges")
    void parcelOfTwoMebibytesArrivesAndOneByteMoreIsRefused() {
        TravelBetweenNodesTest sample = new TravelBetweenNodesTest();
        sample.carry(1 << 20);
        int most = (3 << 20) - sample.lastParcelBytes;

        carry(most);
        assertThat(lastParcelBytes).isEqualTo(2 << 20);
        assertThat(there.purses("cave")).isEqualTo(1);

        TravelBetweenNodesTest past = new TravelBetweenNodesTest();
        past.carry(most + 1);
        assertThat(past.refusals).singleElement().asString().endsWith("2097153 is over the limit of 2097152");
        assertThat(past.here.purses("home")).isEqualTo(1);
    }

    @ParameterizedTest
    @Tag("edges")
    @ValueSource(ints = {16, 17})
    void clientIsToldOfTheFirstSixteenNodes(int count) {
        nodes = IntStream.rangeClosed(1, count)
                .mapToObj(i -> "ws://node" + i + "/")
                .toList();

        enter();

        assertThat(heardByAnn.stream()
                        .map(BitReader::new)
                        .filter(message -> Section.read(message) == Section.NODES)
                        .flatMap(message -> NodeList.read(message).addresses().stream()))
                .hasSize(16)
                .endsWith("ws://node16/realm/");
    }

    @Test
    void drainLeavesTheDirectoryFreeWhileTheNodeRetires() {
        here.directory.drain("a restart");

        assertThat(here.retiredInsideTheLock).containsExactly(false);
    }

    private final class Node implements Shell, Cluster {
        final Directory directory;
        final List<Boolean> retiredInsideTheLock = new ArrayList<>();
        private final boolean hasHome;

        Node(Game game, boolean hasHome) {
            this.hasHome = hasHome;
            this.directory = new Directory(List.of(game), Limits.DEFAULT, this, store, null, this);
        }

        RoomProbe room(String name) {
            return new RoomProbe(directory.find("realm", name).orElseThrow());
        }

        <T> T ask(String name, Function<Tx, T> rule) {
            return room(name).runNow(rule);
        }

        int purses(String name) {
            return ask(name, tx -> tx.entities(Purse.class).size());
        }

        @Override
        public boolean mayOpen(RoomAddress room) {
            return room.room().equals("home") == hasHome;
        }

        @Override
        public CompletionStage<Optional<String>> locate(RoomAddress room) {
            return completedFuture(Optional.of("ws://other/"));
        }

        @Override
        public CompletionStage<byte[]> deliver(String node, byte[] parcel) {
            lastParcelBytes = parcel.length;
            if (cutOff) {
                heldUp.add(parcel);
                return failedFuture(new TimeoutException());
            }
            return there.directory.receive(parcel);
        }

        @Override
        public CompletionStage<?> retire() {
            retiredInsideTheLock.add(Thread.holdsLock(directory));
            return completedFuture(null);
        }

        @Override
        public Lobby lobby(String game) {
            return new LocalLobby();
        }

        @Override
        public List<String> nodes() {
            return nodes;
        }

        @Override
        public Optional<String> problem() {
            return Optional.empty();
        }

        @Override
        public long nanoTime() {
            return time.now();
        }

        @Override
        public long wallMillis() {
            return time.now() / 1_000_000;
        }

        @Override
        public void fillSecret(byte[] bytes) {
            secrets.nextBytes(bytes);
        }

        @Override
        public void runSlowWork(Runnable work) {
            time.at(time.now(), work);
        }

        @Override
        public void runStorage(Runnable work) {
            time.at(time.now(), work);
        }

        @Override
        public void start(Room room) {
            time.every(room.ticks().toNanos(1), room::tick);
        }
    }
}
