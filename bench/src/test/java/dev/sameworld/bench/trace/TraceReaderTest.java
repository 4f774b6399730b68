package dev.sameworld.bench.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sameworld.bench.measure.FailedRun;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceReaderTest {
    private static final List<String> TWO_STEPS = List.of("5: 1 at -1.5 0.25", "6: 1 at 2.0 0.5");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1 5 -150 25 176\n1 6 200 50 176\n",
                "\uFEFF# id frame x/cm y/cm z/cm\r\n1 5 -150 25 176\r\n\r\n1 6 200 50 176",
                "1\t6\t200\t50\t176\r  1   5\u00a0-150 25 176 # out of order\r",
                "1.0 5e0 -1.5E+2 +25 0\n1.0 6.0 200. 50 0\n",
                "1 5 -150 25\n1 6 200 50\n",
                "1 5 -150 25 176 marker\n1 6 200 50 176 marker\n"
            })
    void everySpellingOfATraceReadsTheSame(String text) throws IOException {
        assertThat(read(text, UTF_8)).isEqualTo(TWO_STEPS);
    }

    @Test
    void encodingsOfWindowsAreRead() throws IOException {
        String text = "# Jülich\n1 5 -150 25 176\n1 6 200 50 176\n";

        assertThat(read(text, ISO_8859_1)).isEqualTo(TWO_STEPS);
        assertThat(read("\uFEFF" + text, UTF_16LE)).isEqualTo(TWO_STEPS);
    }

    @Test
    void thinnedRecordingPlaysWithoutGapsAndAnEmptyStretchIsOneFrame() throws IOException {
        assertThat(read("1 10 0 0 0\n1 20 0 0 0\n1 9000 0 0 0", UTF_8))
                .containsExactly("10: 1 at 0.0 0.0", "20: 1 at 0.0 0.0", "30:", "9000: 1 at 0.0 0.0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "id frame x y z        | id is 'id'",
                "1,6,200,50,176        | is not a row",
                "1 6 2,5 50 176        | x is '2,5'",
                "1 6 200 NaN 176       | y is 'NaN'",
                "1 6 1e400 50 176      | x is '1e400'",
                "1 6.5 200 50 176      | not a whole number",
                "1 6 200 5             | 4 fields",
                "1 5 200 50 176        | on line 1 too",
                "\"# id frame x/m y/m\" | give --unit m"
            })
    void badLineIsNamed(String line, String complaint) {
        assertThatExceptionOfType(FailedRun.class)
                .isThrownBy(() -> read("1 5 -150 25 176\n" + line, UTF_8))
                .withMessageContainingAll("trace.txt, line 2: ", complaint);
    }

    @Test
    void emptyOrMissingFileIsNamed() {
        assertThatExceptionOfType(FailedRun.class)
                .isThrownBy(() -> read("# nothing\n", UTF_8))
                .withMessageContaining("has no rows");
        assertThatExceptionOfType(FailedRun.class)
                .isThrownBy(() -> TraceReader.read(folder.resolve("absent"), Unit.M))
                .withMessageContaining("there is no file");
    }

    private List<String> read(String text, Charset charset) throws IOException {
        Path file = Files.writeString(folder.resolve("trace.txt"), text, charset);
        return TraceReader.read(file, Unit.CM).frames().stream()
                .map(frame -> frame.rows().stream()
                        .map(row -> " " + row.person() + " at " + row.x() + " " + row.y())
                        .reduce(frame.number() + ":", String::concat))
                .toList();
    }
}
