package dev.sameworld.cli;

import static dev.sameworld.cli.Run.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.cli.terminal.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConnectOutputTest extends ServedWorkshop {
    @Test
    void joinedThenTheFirstViewThenReady() {
        Run run = send();

        assertThat(run.anonymous())
                .containsExactly(
                        "{'joined': {'player': ID, 'avatar': 4}}",
                        "{'entity': 1, 'set': {'Weather': {'raining': true}}}",
                        "{'entity': 4, 'set': {'Name': {'text': 'new'}}}",
                        "{'ready': true}");
        assertThat(run.status()).isZero();
        assertThat(run.err()).isEmpty();
    }

    @Test
    void whatACommandChangedComesBeforeItsResult() {
        assertThat(send("{'send': 'Rename', 'args': {'text': 'Zoë 🦊'}}").afterReady())
                .containsExactly("{'entity': 4, 'set': {'Name': {'text': 'Zoë 🦊'}}}", "{'result': 1, 'ok': true}");
    }

    @Test
    void entitiesComeAndGo() {
        assertThat(connect(lines("{'send': 'Drop'}"), "--json", "--as", "ann").afterReady())
                .containsExactly(
                        "{'entity': 5, 'set': {'Name': {'text': 'nail'}}}", "{'result': 1, 'ok': true, 'value': 5}");
        awaitEveryoneGone();
        assertThat(send("{'send': 'Scrap', 'args': {'entity': 5}}").afterReady())
                .containsExactly("{'entity': 5, 'gone': true}", "{'result': 1, 'ok': true}");
    }

    @Test
    void eventsArePrinted() {
        assertThat(send("{'send': 'Say', 'args': {'text': 'hello'}}").afterReady())
                .containsExactly("{'event': 'Say', 'args': {'text': 'hello'}}", "{'result': 1, 'ok': true}");
    }

    @Test
    void refusalNamesItsDetail() {
        assertThat(send("{'send': 'Reach'}").afterReady())
                .containsExactly("{'result': 1, 'ok': false, 'reason': 'too far', 'kind': 'refused',"
                        + " 'detail': {'TooFar': {'metres': 0.35}}}");
    }

    @Test
    void timeoutIsNotARefusal() {
        // The join has the same timeout, and on a busy machine may outlast a short one.
        int millis = 125;
        Run run;
        do {
            millis *= 2;
            run = connect(lines("{'send': 'Hang'}"), "--json", "--timeout=" + millis / 1000.0);
        } while (run.out().isEmpty() && millis < 10_000);

        assertThat(run.afterReady())
                .filteredOn(line -> line.startsWith("{'result'"))
                .containsExactly("{'result': 1, 'ok': false, 'reason': 'no result came within " + millis
                        + " ms', 'kind': 'unknown'}");
    }

    @Test
    void numbersPrintShort() {
        String numbers = "{'exact': 0.1, 'wide': 1E+300, 'stepped': 1.05, 'bounded': 0.35, 'angle': 100,"
                + " 'big': 9007199254740993}";

        assertThat(send("{'send': 'Numbers', 'args': " + numbers + "}").afterReady())
                .containsExactly("{'result': 1, 'ok': true, 'value': " + numbers + "}");
    }

    @Test
    void everyOtherTypePrintsAsItIsRead() {
        String parts = "{'metal': 'GOLD', 'bytes': 'AP8=', 'player': 7, 'note': null, 'names': [{'text': 'a'}],"
                + " 'sizes': [1, 2], 'flags': {'hot': true}, 'slots': [{'key': 4, 'value': 'TIN'}]}";

        assertThat(send("{'send': 'Parts', 'args': " + parts + "}").afterReady())
                .containsExactly("{'result': 1, 'ok': true, 'value': " + parts + "}");
    }

    @Test
    void withoutJsonItIsWordsInWhichANameCannotSteerTheTerminal() {
        Run run = connect(lines("{'send': 'Rename', 'args': {'text': '\\u001b[2J\\u009b\\n'}}", "{'send': 'Reach'}"));

        assertThat(run.anonymous())
                .containsExactly(
                        "joined as player ID, with avatar 4",
                        "entity 1 has Weather {'raining': true}",
                        "entity 4 has Name {'text': 'new'}",
                        "ready",
                        "entity 4 has Name {'text': '\\u001B[2J\\u009b\\n'}",
                        "command 1 done",
                        "command 2 refused: too far (TooFar {'metres': 0.35})");
    }

    @Test
    void disconnectSaysWhyAndFails() throws IOException {
        try (PipedOutputStream keyboard = new PipedOutputStream()) {
            PipedInputStream in = new PipedInputStream(keyboard);
            lines("{'send': 'Quit'}\n").transferTo(keyboard);

            Run run = connect(in, "--json");

            assertThat(run.quoted()).endsWith("{'closed': 'kicked', 'reason': 'you asked for it'}");
            assertThat(run.err()).containsExactly("sameworld: you asked for it (kicked); ask whoever runs the game");
            assertThat(run.status()).isOne();
        }
    }

    @Test
    void closedOutputEndsItThoughInputIsStillOpen() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        try (PipedOutputStream keyboard = new PipedOutputStream()) {
            Terminal terminal = new Terminal(new PipedInputStream(keyboard), closed, System.err, Map.of());

            assertThat(Main.run(terminal, "connect", url)).isZero();
        }
    }

    @Test
    void spectatorHasNoAvatar() {
        assertThat(connect(lines(), "--as-spectator").anonymous()).startsWith("joined as player ID, with no avatar");
    }
}
