package dev.sameworld.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.client.Client;
import dev.sameworld.server.internal.store.Access;
import dev.sameworld.server.internal.store.LocalPostgres;
import dev.sameworld.server.internal.store.Location;
import dev.sameworld.server.internal.store.SqlStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Nodes in processes, and PostgreSQL, with players who deposit and travel throughout. It prints times, and asserts none. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FailureTest {
    private static final boolean LONG = Boolean.getBoolean("tests.long");
    private static final int NODES = LONG ? 3 : 2;
    private static final int ROOMS = LONG ? 12 : 2;

    /** Oldest first. */
    private final List<NodeProcess> nodes = new ArrayList<>();

    private final List<Customer> customers = new ArrayList<>();
    private final List<String> rooms = new ArrayList<>();
    private LocalPostgres postgres;
    private String database;
    private int annexes;

    @BeforeAll
    void open(@TempDir Path folder) throws Exception {
        postgres = new LocalPostgres();
        database = postgres.newDatabase();
        Path key = Plot.newKey(folder);
        List<Plot> plots = new ArrayList<>(Plot.some(NODES));
        // Of two nodes Pekko keeps the one with the lower address, so that must not be the oldest.
        Collections.reverse(plots);
        plots.forEach(plot -> nodes.add(new NodeProcess(plot, plot.flags(plots, database, key))));
        nodes.get(0).start();
        Plot.await("the first node", nodes.get(0).plot::healthy);
        startThoseThatAreDown();

        IntStream.range(0, ROOMS).forEach(number -> rooms.add("branch-" + number));
        for (int i = 0; i < ROOMS; i++) {
            admit(plots.get(i % NODES), rooms.get(i));
        }
        for (int i = 0; i < ROOMS; i++) {
            admit(plots.get(i % NODES), rooms.get(i), rooms.get((i + 1) % ROOMS));
        }
        if (LONG) {
            rooms.add(Bank.VAULT);
            admit(plots.get(0), Bank.VAULT);
        }
    }

    private void admit(Plot entrance, String... route) {
        customers.add(patiently(() -> new Customer(entrance, List.of(route))));
    }

    private <T> T patiently(Supplier<T> join) {
        List<T> joined = new ArrayList<>();
        playUntil("a join", () -> Plot.ifInTime(join).map(joined::add).isPresent());
        return joined.get(0);
    }

    @AfterAll
    void close() throws Exception {
        customers.forEach(customer -> customer.client.close());
        nodes.forEach(NodeProcess::kill);
        postgres.close();
    }

    @BeforeEach
    void settle() {
        startThoseThatAreDown();
        customers.forEach(customer -> customer.busy = true);
        everyoneDeposits();
    }

    /** Each room must hold just the accounts of those who are in it, with just the deposits that they had confirmed. */
    @AfterEach
    void audit() {
        customers.forEach(customer -> customer.busy = false);
        playUntil("the last results", () -> customers.stream().allMatch(Customer::idle));
        NodeProcess entrance =
                nodes.stream().filter(NodeProcess::running).findFirst().orElseThrow();
        List<Integer> confirmed =
                customers.stream().map(customer -> customer.confirmed).sorted().toList();
        // A traveller may still be between two rooms.
        playUntil("books that balance with " + confirmed, () -> {
            List<Integer> accounts = new ArrayList<>();
            for (String room : rooms) {
                try (Client auditor = patiently(() -> Client.joining(Bank.SHARED, entrance.plot.room(room))
                        .asSpectator()
                        .join())) {
                    auditor.replica().each(Bank.Account.class, (entity, account) -> accounts.add(account.deposits()));
                }
            }
            return accounts.stream().sorted().toList().equals(confirmed);
        });
        System.out.printf(
                "cluster: the books balance, with %d deposits and %d trips so far%n",
                confirmed.stream().mapToInt(count -> count).sum(),
                customers.stream().mapToInt(customer -> customer.trips).sum());
    }

    @Test
    void oldestNodeIsKilled() {
        killAndRecover("kill -9 of the oldest node", nodes.get(0));
    }

    @Test
    @Tag("long")
    void eachYoungerNodeIsKilled() {
        for (NodeProcess node : List.copyOf(nodes.subList(1, 3))) {
            killAndRecover("kill -9 of a younger node", node);
            startThoseThatAreDown();
        }
    }

    @Test
    @Tag("long")
    void lastNodeGoesOnAlone() {
        killAndRecover("kill -9 of two nodes of three", nodes.get(0), nodes.get(1));
    }

    @Test
    @Tag("long")
    void pausedNodeLosesItsRoomsAndThenJoinsAgain() throws Exception {
        NodeProcess paused = nodes.get(1);
        openRoomOn(paused);
        startTiming();

        paused.signal("STOP");
        playUntil("every room to be elsewhere", () -> nobodyIsOn(paused));
        everyoneDeposits();
        report("SIGSTOP", customer -> true);
        paused.signal("CONT");

        openRoomOn(paused);
        everyoneDeposits();
    }

    @Test
    @Tag("long")
    void postgresIsRestarted() throws Exception {
        postgres.stop();
        playUntil("every node to notice", () -> nodes.stream().noneMatch(node -> node.plot.healthy()));
        postgres.start();
        long start = System.nanoTime();

        everyoneDeposits();

        System.out.printf(
                Locale.ROOT,
                "cluster: PostgreSQL restarted: all were depositing again %.2f s after it was up%n",
                (System.nanoTime() - start) / 1e9);
    }

    @Test
    @Tag("long")
    void rollingRestart() throws Exception {
        try (SqlStore store = Location.ofUrl(database).open(Access.READ)) {
            SqlStore.Summary vault = store.summaries().stream()
                    .filter(summary -> summary.room().room().equals(Bank.VAULT))
                    .findFirst()
                    .orElseThrow();
            assertThat(vault.bytes()).isBetween(9_000_000L, 10_000_000L);
            System.out.printf("cluster: the vault's save has %d bytes in %d rows%n", vault.bytes(), vault.rows());
        }
        for (NodeProcess node : List.copyOf(nodes)) {
            openRoomOn(node);
            startTiming();

            node.signal("TERM");
            playUntil("every room to be elsewhere", () -> nobodyIsOn(node));
            playUntil("the node to end", () -> !node.running());
            everyoneDeposits();

            report("SIGTERM, small rooms", customer -> !customer.client.room().equals(Bank.VAULT));
            report("SIGTERM, the vault", customer -> customer.client.room().equals(Bank.VAULT));
            startThoseThatAreDown();
        }
    }

    private void killAndRecover(String label, NodeProcess... victims) {
        openRoomOn(victims[0]);
        startTiming();

        List.of(victims).forEach(NodeProcess::kill);
        playUntil("every room to be elsewhere", () -> List.of(victims).stream().allMatch(this::nobodyIsOn));
        everyoneDeposits();

        assertThat(customers).anyMatch(customer -> customer.longestAbsenceMillis > 0);
        report(label, customer -> true);
    }

    /** Its one player is given only that node's address. A node that has been restarted has no room until there are new ones. */
    private void openRoomOn(NodeProcess node) {
        playUntil("a new room on that node", () -> {
            String room = "annex-" + ++annexes;
            try (Client scout = patiently(() -> Client.joining(Bank.SHARED, node.plot.room(room))
                    .asSpectator()
                    .join())) {
                return Bank.nodeOf(scout) == node.plot.port() && rooms.add(room);
            }
        });
        admit(node.plot, rooms.get(rooms.size() - 1));
    }

    private boolean isHost(NodeProcess node) {
        return customers.stream().anyMatch(customer -> Bank.nodeOf(customer.client) == node.plot.port());
    }

    private boolean nobodyIsOn(NodeProcess node) {
        return !isHost(node) && customers.stream().allMatch(customer -> customer.client.connected());
    }

    private void startThoseThatAreDown() {
        List<NodeProcess> down = nodes.stream().filter(node -> !node.running()).toList();
        nodes.removeAll(down);
        nodes.addAll(down);
        down.forEach(NodeProcess::start);
        nodes.forEach(node -> playUntil("a node to be ready", node.plot::healthy));
    }

    private void everyoneDeposits() {
        Map<Customer, Integer> before = new HashMap<>();
        customers.forEach(customer -> before.put(customer, customer.confirmed));
        playUntil(
                "deposits from everyone",
                () -> customers.stream().allMatch(customer -> customer.confirmed >= before.get(customer) + 5));
    }

    private void playUntil(String what, BooleanSupplier condition) {
        Plot.await(what, () -> {
            customers.forEach(Customer::update);
            assertThat(customers).flatMap(customer -> customer.faults).isEmpty();
            return condition.getAsBoolean();
        });
    }

    private void startTiming() {
        customers.forEach(customer -> customer.longestAbsenceMillis = 0);
    }

    private void report(String label, Predicate<Customer> whom) {
        customers.stream()
                .filter(whom)
                .mapToLong(customer -> customer.longestAbsenceMillis)
                .filter(millis -> millis > 0)
                .max()
                .ifPresent(millis -> System.out.printf(
                        Locale.ROOT,
                        "cluster: %s: the last player was back %.2f s after the last tick seen%n",
                        label,
                        millis / 1e3));
    }
}
