package dev.sameworld.bench.rooms;

import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.Limits;
import dev.sameworld.RoomHandle;
import dev.sameworld.Tx;
import dev.sameworld.bench.measure.AnsweringProcess;
import dev.sameworld.bench.measure.ServerJvm;
import dev.sameworld.server.Server;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** The server's process. Its own rooms are empty, and players make theirs. It greets with their URL less the name. */
public final class ArenaServer {
    static final String PLAYED = "arena";
    static final String WITNESSED = "room-0";

    enum Question {
        START,
        STOP,
        PLACES,
        LIVE_HEAP_MB
    }

    private ArenaServer() {}

    static AnsweringProcess start(RoomsRun.Shape shape) throws IOException {
        return new AnsweringProcess(ServerJvm.of(
                List.of(),
                ArenaServer.class,
                Integer.toString(shape.emptyRooms()),
                Boolean.toString(shape.withSystem())));
    }

    /** Takes the number of empty rooms, and whether they have a system. */
    public static void main(String[] args) throws IOException {
        int emptyRooms = Integer.parseInt(args[0]);
        TickLog log = new TickLog();
        Game played = Arena.named(PLAYED).system("clock", log::note).build();
        GameBuilder rules = Arena.named("empty");
        Game empty = (Boolean.parseBoolean(args[1]) ? rules.system("look round", Tx::players) : rules).build();
        Limits limits = Limits.DEFAULT.withMaxRooms(Limits.DEFAULT.maxRooms() + emptyRooms);
        try (Server server = Server.of(played, empty).limits(limits).port(0).start()) {
            open(server, empty, emptyRooms);
            AnsweringProcess.serve(
                    "ws://127.0.0.1:" + server.port() + "/" + PLAYED + "/",
                    question -> switch (Question.valueOf(question)) {
                        case START -> {
                            log.start();
                            yield server.rooms(played).size()
                                    + server.rooms(empty).size();
                        }
                        case STOP -> log.stop();
                        case PLACES ->
                            server.room(played, WITNESSED)
                                    .orElseThrow()
                                    .submit(Arena::places)
                                    .join();
                        case LIVE_HEAP_MB -> liveHeapMb();
                    });
        }
    }

    /** Returns once each has played a tick. */
    private static void open(Server server, Game game, int count) {
        List<RoomHandle> rooms = IntStream.range(0, count)
                .mapToObj(i -> server.open(game, "room-" + i))
                .toList();
        rooms.stream().map(room -> room.submit(Tx::tick)).toList().forEach(CompletableFuture::join);
    }

    private static double liveHeapMb() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / (double) (1 << 20);
    }
}
