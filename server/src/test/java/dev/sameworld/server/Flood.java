package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sameworld.Refusal;
import dev.sameworld.client.Client;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ways in which a crowd could fill a heap of 256 MB or stall a room. Each sends one wave, and checks what it is told. */
enum Flood {
    COMMANDS {
        @Override
        void wave(Crowd crowd) throws IOException {
            for (RawPlayer player : crowd.join(LARGE ? 100 : 15)) {
                BitWriter window = new BitWriter();
                IntStream.range(0, 128)
                        .forEach(i -> window.raw(player.command(Fort.Work.class).toBytes()));
                player.send(window.toBytes());
            }
            assertThat(crowd.leave()).allMatch(end -> end.startsWith("left"));
        }
    },

    CHAT {
        @Override
        void wave(Crowd crowd) throws IOException {
            for (RawPlayer player : crowd.join(40)) {
                IntStream.range(0, 128)
                        .forEach(i -> player.send(player.command(Fort.Say.class)
                                .text("a".repeat(4000))
                                .toBytes()));
            }
            assertThat(crowd.leave()).allMatch(end -> end.startsWith("left"));
        }
    },

    SMALLEST_SECTIONS {
        @Override
        void wave(Crowd crowd) throws IOException {
            byte[] steps = steps(Protocol.MAX_BATCH_BYTES / 2).toBytes();
            for (RawPlayer player : crowd.join(LARGE ? 100 : 20)) {
                IntStream.range(0, 20).forEach(i -> player.send(steps));
            }
            assertThat(crowd.leave()).allMatch(Flood::leftOrDropped);
        }
    },

    UNFINISHED_PARTS {
        @Override
        void wave(Crowd crowd) throws IOException {
            List<byte[]> parts = RawPlayer.parts(new byte[2 << 20]);
            crowd.join(140).forEach(player -> parts.subList(0, parts.size() - 1).forEach(player::send));
            assertThat(crowd.leave()).allMatch(Flood::leftOrDropped).anyMatch(end -> end.contains(BUFFERS));
        }
    },

    /** Each command takes 170 kB to send and 9 MB to hold, and all are completed at once, behind steps that make them wait. */
    NESTED_VALUES {
        @Override
        void wave(Crowd crowd) throws IOException {
            List<Runnable> lastParts = new ArrayList<>();
            for (RawPlayer player : crowd.join(32)) {
                List<byte[]> parts = RawPlayer.parts(player.plan(170_000));
                byte[] last = steps(3).raw(parts.remove(parts.size() - 1)).toBytes();
                parts.forEach(player::send);
                lastParts.add(() -> player.send(last));
            }
            lastParts.forEach(Runnable::run);
            assertThat(crowd.leave()).allMatch(Flood::leftOrDropped);
        }
    },

    UNREAD_RESULTS {
        @Override
        void wave(Crowd crowd) throws IOException {
            for (RawPlayer player : crowd.join(40)) {
                BitWriter window = new BitWriter();
                IntStream.range(0, 128)
                        .forEach(
                                i -> window.raw(player.command(Fort.Fetch.class).toBytes()));
                player.send(window.toBytes());
            }
            assertThat(crowd.leave()).allMatch(Flood::leftOrDropped);
        }
    },

    /** Each header is two bytes on the wire, and objects of a hundred in the server. */
    UNFINISHED_HEADERS {
        @Override
        void wave(Crowd crowd) throws IOException {
            String request = "GET / HTTP/1.1\r\n" + "a:\r\n".repeat(8000);
            RawSocket first = crowd.add(crowd.server.connect());
            first.write(request);
            for (int i = 0; i < 500; i++) {
                crowd.add(crowd.server.connect()).write(request);
            }
            assertThat(first.drain()).isZero();
        }
    },

    UNFINISHED_FRAMES {
        @Override
        void wave(Crowd crowd) throws IOException {
            RawSocket first = null;
            for (int i = 0; i < 9000; i++) {
                RawSocket socket = crowd.add(crowd.server.connect());
                socket.upgrade(Fort.GAME);
                socket.send(RawSocket.BINARY, new byte[16_000]);
                first = first == null ? socket : first;
            }
            // It is cut with no word if the buffers fill before the handshake's time is up.
            assertThat(first.drain()).isLessThan(200);
        }
    },

    JOINS {
        @Override
        void wave(Crowd crowd) throws IOException {
            assertThat(crowd.ask(400, Fort.GAME, i -> "lobby"))
                    .hasSizeGreaterThanOrEqualTo(400 - 255)
                    .containsOnly("full: the room is full (capacity is 256)");
            assertThat(crowd.leave()).allMatch(end -> end.startsWith("left"));
        }
    },

    SPAWNS {
        @Override
        void wave(Crowd crowd) throws InterruptedException {
            Fort.Pile pile = LARGE ? new Fort.Pile(1000, 0) : new Fort.Pile(100, 5000);
            try (Client builder = crowd.server.joinOnceThereIsRoom("quarry" + System.nanoTime())) {
                Throwable refusal = catchThrowable(() -> {
                    while (true) {
                        CompletableFuture<?>[] piles = Stream.generate(() -> builder.send(pile, Duration.ofMinutes(1)))
                                .limit(64)
                                .toArray(CompletableFuture<?>[]::new);
                        Stream.of(piles).forEach(builder::await);
                    }
                });
                assertThat(refusal).isInstanceOf(Refusal.class).hasMessage(HEAP);
                builder.await(builder.send(new Fort.Knock()));
            }
        }
    },

    ROOMS {
        @Override
        void wave(Crowd crowd) throws IOException {
            assertThat(crowd.ask(400, Fort.STORES, i -> "store" + i))
                    .contains("unavailable: " + HEAP)
                    .isSubsetOf("unavailable: " + HEAP, RawPlayer.CUT);
            crowd.leave();
        }
    };

    private static final boolean LARGE = Boolean.getBoolean("tests.long");
    private static final String BUFFERS = "(maxBufferedPercent is 20)";
    private static final String HEAP = "the server is short of memory (maxHeapPercent is 85)";

    abstract void wave(Crowd crowd) throws IOException, InterruptedException;

    /** Sends a wave, and waits until the server takes new players again. */
    void run(SmallHeap server) throws IOException, InterruptedException {
        try (Crowd crowd = new Crowd(server)) {
            wave(crowd);
        }
        server.assertWithinItsMemory();
        server.joinOnceThereIsRoom("porch").close();
    }

    private static boolean leftOrDropped(String end) {
        return end.startsWith("left") || (end.startsWith("unavailable") && end.endsWith(BUFFERS));
    }

    private static BitWriter steps(int count) {
        BitWriter steps = new BitWriter();
        IntStream.range(0, count).forEach(i -> Section.STEP.start(steps).uint(0));
        return steps;
    }
}
