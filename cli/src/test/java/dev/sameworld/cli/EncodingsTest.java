package dev.sameworld.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.cli.saves.json.Export;
import dev.sameworld.internal.content.Manifest;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.server.SchemaFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each kind of JSON file, saved as people save it. */
class EncodingsTest {
    @SuppressWarnings("ImmutableEnumChecker")
    enum Kind {
        SCHEMA(
                "{'name': 'g',\r\n'version': 'Zoë'}",
                bytes -> GameDefinition.of(SchemaFile.read(new ByteArrayInputStream(bytes)))
                        .settings()
                        .version),
        MANIFEST(
                "{'format': 1, 'name': 'p', 'version': '1',\r\n'files': [{'path': 'Zoë', 'size': 0, 'sha256': '"
                        + "0".repeat(64) + "'}]}",
                bytes -> Manifest.parse(bytes, "p", "1").files().get(0).path()),
        IMPORT(
                "{'format': 1, 'game': 'g',\r\n'room': 'Zoë', 'groups': {'': {'migration': 0, 'types': {}, 'values': {}}}}",
                bytes -> Export.read(new ByteArrayInputStream(bytes)).room().room());

        final String text;
        final Reader reader;

        Kind(String text, Reader reader) {
            this.text = Run.json(text);
            this.reader = reader;
        }
    }

    interface Reader {
        String nameIn(byte[] bytes) throws IOException;
    }

    @ParameterizedTest
    @EnumSource
    void unicodeIsReadWithOrWithoutAMark(Kind kind) throws IOException {
        for (String encoding : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
            for (String mark : List.of("", "\uFEFF")) {
                assertThat(kind.reader.nameIn((mark + kind.text).getBytes(encoding)))
                        .isEqualTo("Zoë");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void otherEncodingsAreNamed(Kind kind) {
        assertThatThrownBy(() -> kind.reader.nameIn(kind.text.getBytes(ISO_8859_1)))
                .hasMessage("line 2: the text is not UTF-8, but perhaps Latin-1; save it as UTF-8");
        assertThatThrownBy(() -> kind.reader.nameIn(kind.text.getBytes("UTF-32")))
                .hasMessageContaining("not UTF-8 or UTF-16");
    }
}
