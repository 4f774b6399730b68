package dev.sameworld.bench.commands;

import dev.sameworld.Game;
import dev.sameworld.bench.measure.AnsweringProcess;
import dev.sameworld.server.Server;
import dev.sameworld.server.ServerBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The server's process. It greets with its rooms' URL less the name, and answers a list of rooms with the coins in each. */
public final class BankServer {
    /** A JDBC URL may hold a password, which must not show in a list of processes. */
    static final String STORE_VARIABLE = "BENCH_STORE";

    private BankServer() {}

    /** The variable holds a folder or a JDBC URL, or is empty for a game that is not saved. */
    public static void main(String[] args) throws IOException {
        String store = System.getenv().getOrDefault(STORE_VARIABLE, "");
        Game game = store.isEmpty() ? Bank.UNSAVED : Bank.SAVED;
        ServerBuilder builder = Server.of(game).port(0);
        try (Server server =
                (store.startsWith("jdbc:") ? builder.database(store) : builder.data(Path.of(store))).start()) {
            AnsweringProcess.serve(
                    "ws://127.0.0.1:" + server.port() + "/" + game.name() + "/", rooms -> coins(server, game, rooms));
        }
    }

    private static List<Long> coins(Server server, Game game, String rooms) {
        List<CompletableFuture<Long>> counts = Arrays.stream(rooms.split(" ", -1))
                .map(name -> server.room(game, name).orElseGet(() -> server.open(game, name)))
                .map(room -> room.<Long>submit(Bank::coinsIn))
                .toList();
        return counts.stream().map(CompletableFuture::join).toList();
    }
}
