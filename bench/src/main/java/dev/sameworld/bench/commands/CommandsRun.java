package dev.sameworld.bench.commands;

import dev.sameworld.bench.measure.AnsweringProcess;
import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.bench.measure.Players;
import dev.sameworld.bench.measure.ServerJvm;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Each load in turn on one store, and then a check that it holds every confirmed command. */
final class CommandsRun {
    private CommandsRun() {}

    /** @param store a folder for SQLite, a JDBC URL, or empty to save nothing */
    static Map<String, Deposits.Figures> measure(String store, List<Load> loads, Duration length) throws IOException {
        Map<String, Deposits.Figures> figures = new LinkedHashMap<>();
        Map<String, Long> confirmed = new LinkedHashMap<>();
        // The server is killed before the last players leave, so that it has no other reason to save.
        try (Players players = new Players();
                AnsweringProcess server = start(store)) {
            for (Load load : loads) {
                players.close();
                figures.put(load.name(), Deposits.measure(load, players, server, length, confirmed));
                if (store.isEmpty()) {
                    check(server, confirmed);
                    confirmed.clear();
                }
            }
        }
        if (!store.isEmpty()) {
            try (AnsweringProcess restarted = start(store)) {
                check(restarted, confirmed);
            }
        }
        return figures;
    }

    static AnsweringProcess start(String store) throws IOException {
        ProcessBuilder builder = ServerJvm.of(List.of(ServerJvm.ONLY_WARNINGS), BankServer.class);
        builder.environment().put(BankServer.STORE_VARIABLE, store);
        return new AnsweringProcess(builder);
    }

    static void check(AnsweringProcess server, Map<String, Long> confirmed) {
        List<String> rooms = new ArrayList<>(confirmed.keySet());
        long[] held = server.ask(String.join(" ", rooms), long[].class).join();
        for (int i = 0; i < held.length; i++) {
            Long expected = confirmed.get(rooms.get(i));
            if (!Long.valueOf(held[i]).equals(expected)) {
                throw new FailedRun(rooms.get(i) + " confirmed " + expected + " commands, but holds " + held[i]);
            }
        }
    }
}
