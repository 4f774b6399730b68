package dev.sameworld.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectInputTest extends ServedWorkshop {
    private static final String GOOD = "{'send': 'Douse'}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'send': 'Fly'}                                | no command named \\'Fly\\'; it has Rename, Ignite
            {'send': 7}                                    | no command named 7
            {'send': 'Rename'}                             | Rename.text is missing
            {'send': 'Rename', 'text': 'a'}                | put its fields in \\'args\\'
            {'send': 'Rename', 'args': {'txt': 'a'}}       | Rename has no field \\'txt\\'; it has text
            {'send': 'Rename', 'args': {'text': 5}}        | Rename.text is 5, but must be a string
            {'send': 'Rename', 'args': ['a']}              | but must be an object with text
            {'send': 'Rename', 'args': {'text': '\\ud800'}} | half of a surrogate pair
            {'send': 'Scrap', 'args': {'entity': -1}}      | Scrap.entity is -1, but must be the id of an entity
            {'send': 'Scrap', 'args': {'entity': 1.5}}     | Scrap.entity is 1.5
            {'send': 'Scrap', 'args': {'entity': 1e999999}} | Scrap.entity is 1E+999999
            """)
    void badCommandIsRefusedInItsTurn(String line, String reason) {
        Run run = send(GOOD, line, GOOD);

        assertThat(run.afterReady())
                .satisfiesExactly(
                        first -> assertThat(first).isEqualTo("{'result': 1, 'ok': true}"),
                        second -> assertThat(second)
                                .startsWith("{'result': 2, 'ok': false")
                                .contains(reason),
                        third -> assertThat(third).isEqualTo("{'result': 3, 'ok': true}"));
        assertThat(run.status()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            hello                                    | not JSON at column
            {'send': 'Douse'                         | not JSON
            {'send': 'Douse'} {'send': 'Douse'}      | one object a line
            {'send': 'Douse', 'send': 'Ignite'}      | Duplicate field
            [1]                                      | neither a "send" nor an "input"
            {'input': 'Fly'}                         | no input named "Fly"; it has Lever
            {'input': 'Lever', 'args': {'notch': 4}} | Lever.notch is 4, but must be an int from 0 to 3
            """)
    void lineThatIsNoCommandGetsAnErrorAndNoNumber(String line, String problem) {
        Run run = send("", line, GOOD);

        assertThat(run.err())
                .singleElement()
                .asString()
                .startsWith("sameworld: line 2: ")
                .contains(problem);
        assertThat(run.afterReady()).hasSize(2).endsWith("{'result': 1, 'ok': true}");
        assertThat(run.afterReady().get(0)).startsWith("{'error': ").endsWith("'line': 2}");
    }

    /** A byte order mark is no part of its line. */
    @ParameterizedTest
    @Tag("edges")
    @Tag("long")
    @ValueSource(strings = {"", "\uFEFF"})
    void longestLineIsReadAndALongerOneLosesNothingElse(String mark) {
        String longest = mark + GOOD + " ".repeat(8_388_608 - GOOD.length());

        Run run = send(longest, longest + "x", GOOD);

        assertThat(run.err()).singleElement().asString().contains("line 2: longer than 8388608");
        assertThat(run.afterReady())
                .hasSize(3)
                .contains("{'result': 1, 'ok': true}", "{'result': 2, 'ok': true}")
                .anyMatch(line -> line.startsWith("{'error': "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void fileFromWindowsIsRead(String charset) {
        String text = Run.json("\uFEFF{'send': 'Say', 'args': {'text': 'Zoë 🐀'}}\r\n\r\n" + GOOD + "\r\n");

        Run run = connect(new ByteArrayInputStream(text.getBytes(Charset.forName(charset))), "--json");

        assertThat(run.afterReady())
                .contains("{'event': 'Say', 'args': {'text': 'Zoë 🐀'}}", "{'result': 2, 'ok': true}");
    }

    @Test
    void bytesThatAreNotUtf8AreNotGuessedAt() {
        byte[] latin = Run.json("{'send': 'Say', 'args': {'text': 'Zoë'}}").getBytes(ISO_8859_1);

        assertThat(connect(new ByteArrayInputStream(latin)).err())
                .containsExactly("sameworld: line 1: not UTF-8; save the input as UTF-8");
    }

    @Test
    void inputReachesTheRoom() {
        assertThat(send("{'input': 'Lever', 'args': {'notch': 2}}", GOOD).afterReady())
                .contains("{'entity': 4, 'set': {'Lever': {'notch': 2}}}", "{'result': 1, 'ok': true}");
    }

    @Test
    void moreCommandsThanAClientMayQueueArePaced() {
        List<Integer> numbers = IntStream.rangeClosed(1, 5000).boxed().toList();

        Run run = send(numbers.stream().map(number -> GOOD).toArray(String[]::new));

        assertThat(run.afterReady())
                .isEqualTo(numbers.stream()
                        .map(number -> "{'result': " + number + ", 'ok': true}")
                        .toList());
    }
}
