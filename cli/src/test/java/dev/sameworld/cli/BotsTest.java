package dev.sameworld.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Range;
import dev.sameworld.Refusal;
import dev.sameworld.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class BotsTest {
    record Tree() {}

    record Roll(@Range(min = 1, max = 6) int pips) {}

    record Chop(Entity tree, Entity by) {}

    record Beg() {}

    record Hang() {}

    record Confirm() {}

    private interface TimedRun {
        Run forSeconds(double seconds) throws IOException;
    }

    private final List<Integer> rolls = new CopyOnWriteArrayList<>();
    private volatile CountDownLatch gate = new CountDownLatch(0);
    private final Game game = Game.named("dice")
            .capacity(3, 0)
            .component(Tree.class)
            .onCreate(tx -> tx.spawn(new Tree()))
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player))
            .command(Roll.class, (tx, player, roll) -> tx.afterCommit(() -> rolls.add(roll.pips())))
            .command(
                    Chop.class,
                    (tx, player, chop) -> tx.require(
                            tx.has(chop.tree(), Tree.class) && chop.by().equals(tx.avatar(player)), "no tree"))
            .command(Beg.class, (tx, player, beg) -> {
                throw new Refusal("not\ntoday");
            })
            .command(Hang.class, (tx, player, hang) -> hang())
            .build();
    private final Server server = Server.of(
                    game,
                    new Workshop().game,
                    Game.named("asking").command(Confirm.class).build())
            .port(0)
            .start();
    private final String table = server.url(game, "table");

    @TempDir
    Path folder;

    private void hang() {
        try {
            gate.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @AfterEach
    void stopServer() {
        gate.countDown();
        server.close();
    }

    /** Saved as Notepad would, which every test thus covers. */
    private Run play(String url, String actions, String... options) throws IOException {
        Path script =
                Files.writeString(folder.resolve("bots.json"), Run.json("{'actions': [\r\n" + actions + "]}"), UTF_16);
        return Run.of(
                Stream.concat(Stream.of("bots", url, "--ramp=0", "--json", "--script=" + script), Stream.of(options))
                        .toArray(String[]::new));
    }

    private static JsonNode report(Run run) throws IOException {
        return new ObjectMapper().readTree(String.join("", run.out()));
    }

    /** Runs for longer and longer, as on a busy machine the join alone may outlast a short run. */
    private Run untilSent(int commands, TimedRun attempt) throws IOException {
        return untilSent(commands, run -> true, attempt);
    }

    private Run untilSent(int commands, Predicate<Run> longEnough, TimedRun attempt) throws IOException {
        for (double seconds = 0.25; ; seconds *= 2) {
            rolls.clear();
            gate = new CountDownLatch(1);
            Run run = attempt.forSeconds(seconds);
            gate.countDown();
            if (report(run).at("/commands/sent").asInt() >= commands && longEnough.test(run)) {
                return run;
            }
        }
    }

    private Run playUntilSent(int commands, String actions, int seed) throws IOException {
        return untilSent(
                commands, seconds -> play(table, actions, "--count=1", "--duration=" + seconds, "--seed=" + seed));
    }

    @Test
    void scriptIsPlayedAndTheGamesRefusalsAreNotFailures() throws IOException {
        Run run = playUntilSent(
                2,
                "{'send': 'Chop', 'args': {'tree': {'$entityWith': 'Tree'}, 'by': {'$avatar': true}}}, {'send': 'Beg'}",
                1);

        JsonNode report = report(run);
        assertThat(run.status()).isZero();
        assertThat(report.at("/commands/done").asInt()).isOne();
        assertThat(report.at("/refusals/Beg: not\ntoday").asInt()).isOne();
        assertThat(report.at("/latencyMs/command/count").asInt()).isEqualTo(2);
        assertThat(report.at("/latencyMs/join/max").asDouble()).isPositive();
        assertThat(report.at("/bytes/received").asLong()).isPositive();
    }

    private List<Integer> firstRolls(int seed) throws IOException {
        playUntilSent(20, "{'send': 'Roll', 'args': {'pips': {'$between': [2, 5]}}, 'everySeconds': 0.005}", seed);
        return List.copyOf(rolls).subList(0, 20);
    }

    @Test
    void seedDecidesTheValues() throws IOException {
        assertThat(firstRolls(7))
                .containsOnly(2, 3, 4, 5)
                .isEqualTo(firstRolls(7))
                .isNotEqualTo(firstRolls(8));
    }

    @Test
    void serverThatHangsDoesNotSlowTheSendersOrLeaveThePercentiles() throws IOException {
        double[] lengthMs = {0};
        // A run of little more than a second may end before its first line of progress.
        Predicate<Run> showedProgress =
                run -> run.err().stream().anyMatch(line -> line.matches("sameworld: \\d+ s: .*"));
        Run run = untilSent(20, showedProgress, seconds -> {
            lengthMs[0] = 1000 * seconds;
            return play(
                    table,
                    "{'send': 'Hang'}, {'send': 'Beg', 'everySeconds': 0.005}",
                    "--count=1",
                    "--duration=" + seconds,
                    "--timeout=" + Math.max(1, seconds));
        });

        JsonNode report = report(run);
        int sent = report.at("/commands/sent").asInt();
        double playedMs = lengthMs[0] - report.at("/latencyMs/join/max").asDouble();
        assertThat(run.status()).isOne();
        assertThat((double) sent).isGreaterThanOrEqualTo(playedMs / 5 - 1);
        assertThat(report.at("/latencyMs/command/count").asInt()).isEqualTo(sent);
        assertThat(report.at("/latencyMs/command/p50").asDouble()).isGreaterThanOrEqualTo(1000);
        assertThat(report.at("/failures/Beg: unknown: Beg had no result in time")
                        .asInt())
                .isEqualTo(sent - 1);
        assertThat(run.err()).anyMatch(line -> line.contains(" waiting"));
    }

    @Test
    void joinsThatFailAreCountedByReasonAndMatchingSpreadsThemInstead() throws IOException {
        server.open(game, "table")
                .submit(tx -> {
                    tx.setLocked(true);
                    return null;
                })
                .join();
        Run locked = play(table, "", "--count=4", "--duration=0");
        Run matched = play(table.replace("/table", ""), "", "--count=4", "--duration=0", "--match=mode=test");

        assertThat(locked.status()).isOne();
        assertThat(report(locked).path("failures")).hasToString(Run.json("{'join: locked: the room is locked':4}"));
        assertThat(matched.status()).isZero();
        assertThat(report(matched).at("/bots/joined").asInt()).isEqualTo(4);
    }

    @Test
    void scriptThatIsMadeFromTheSchemaFitsEveryType() throws IOException {
        String workshop = table.replace("dice", "workshop");
        String actions = Run.of("bots", workshop, "--print-script").out().stream()
                .filter(line -> line.matches(".*(Numbers|Parts|Lever).*"))
                .map(line -> line.replaceAll("\"everySeconds.*", "'everySeconds': 0.005},"))
                .reduce("", String::concat);

        JsonNode report =
                report(untilSent(50, seconds -> play(workshop, actions, "--count=1", "--duration=" + seconds)));

        assertThat(report.at("/commands/done")).isEqualTo(report.at("/commands/sent"));
        assertThat(report.path("inputs").asInt()).isPositive();
    }

    @Test
    void withNoScriptACommandThatOnlyTheServerSendsIsNoFailure() throws IOException {
        Run run = untilSent(
                1,
                seconds ->
                        Run.of("bots", table.replace("dice", "asking"), "--json", "--ramp=0", "--duration=" + seconds));

        assertThat(run.status()).isZero();
        assertThat(report(run).path("refusals").fieldNames())
                .toIterable()
                .singleElement()
                .asString()
                .startsWith("Confirm: ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'send': 'Rol'}                                          | actions[0].send is "Rol", but must be one of the game's commands
            {'send': 'Beg', 'every': 1}                              | actions[0].every is not expected
            {'send': 'Beg', 'everySeconds': 0}                       | actions[0].everySeconds is 0
            {'send': 'Roll'}                                         | actions[0].args.pips is missing
            {'send': 'Roll', 'args': {'pips': {'$between': [1, 7]}}} | args.pips.$between[1] is 7
            {'send': 'Roll', 'args': {'pips': {'$oneOf': [1, 9, 2]}}}| args.pips.$oneOf[1] is 9
            {'send': 'Roll', 'args': {'pips': {'$range': [1, 2]}}}   | args.pips.$range is not expected
            {'send': 'Roll', 'args': {'pips': {'$avatar': true}}}    | gives an entity, but this is
            {'args': {}}                                             | needs either "send" or "input"
            {'send' 'Beg'}                                           | line 2, column
            """)
    void mistakeInAScriptIsNamedBeforeAnyBotJoins(String action, String words) throws IOException {
        Run run = play(table, action);

        assertThat(run.status()).isOne();
        assertThat(run.err()).singleElement().asString().contains("bots.json", words);
        assertThat(server.rooms(game)).isEmpty();
    }

    @Test
    void roomsAreListedWithTheirTextEscaped() {
        server.open(game, "table")
                .submit(tx -> {
                    tx.setMetadata("title", "\u001b[31mred");
                    return null;
                })
                .join();
        server.open(game, "other");
        while (server.joining(game).listRooms().rooms().stream()
                .allMatch(room -> room.metadata().isEmpty())) {
            Thread.onSpinWait();
        }

        Run run = Run.of("rooms", table.replace("/table", ""), "--match", "title=\u001b[31mred");

        assertThat(run.quoted())
                .containsExactly(
                        "  PLAYERS SPECTATORS LOCKED  ROOM",
                        "      0/3          0     no  table  {'title':'\\u001B[31mred'}");
    }
}
