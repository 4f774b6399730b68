package dev.sameworld.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class ServeMistakesTest {
    @TempDir
    Path folder;

    private Run serve(String host, String config, Map<String, String> environment) throws IOException {
        Files.writeString(folder.resolve("secret"), "s".repeat(32));
        Files.writeString(Files.createDirectories(folder.resolve("www")).resolve("key"), "k".repeat(32));
        Files.writeString(folder.resolve("short"), "hunter2");
        Path schema = Files.writeString(
                folder.resolve("g.json"), Run.json("{'name': 'g', 'saved': true, 'host': '" + host + "'}"));
        Path file = Files.writeString(folder.resolve("c.json"), Run.json("{" + config + "}"));
        return Run.of(Run.lines(), environment, "serve", "--port=0", "--schema=" + schema, "--config=" + file);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            chosen   | ``                                         | g.json: .host is "chosen", but must be one of
            elected  | 'port': 1                                  | c.json: .port is not expected
            elected  | 'limits': {'maxRooms': 0}                  | c.json: .limits.maxRooms is not allowed: maxRooms must be above 0
            elected  | 'pages': '.'                               | c.json, as it is among the pages
            elected  | 'pages': 'www', 'data': 'www/new'          | saves.db, as it is among the pages
            reserved | 'pages': 'www', 'reservedHost': {'secretFile': 'www/key'} | key, as it is among the pages
            elected  | 'threads': 0                               | c.json: .threads is not allowed
            elected  | 'pages': 'none'                            | c.json: .pages is "none", but must be a folder
            elected  | 'data': 'a', 'database': 'jdbc:sqlite:b'   | c.json: .database contradicts "data"
            elected  | 'database': 'jdbc:mysql:a?password=hunter2' | c.json: .database is not allowed
            elected  | 'jwt': {'issuer': 'a', 'audience': 'b'}    | c.json: .jwt needs one source of keys
            elected  | 'reservedHost': {'secretFile': 'secret'}   | the game does not reserve the role
            reserved | ``                                         | but for nobody; put a secret in SAMEWORLD_HOST_SECRET
            reserved | 'reservedHost': {'secret': 'hunter2'}      | .reservedHost.secret is not expected
            reserved | 'reservedHost': {'secretFile': 'short'}    | must have 32 to 1024 characters
            reserved | 'reservedHost': {'secretFile': 'none'}     | none: there is no such file
            reserved | 'reservedHost': {'subject': 'rules'}       | .reservedHost.subject is that of a token
            """)
    void mistakeIsOneLineThatShowsNoSecret(String host, String config, String said) throws IOException {
        Run run = serve(host, config, Map.of());

        assertThat(run.err()).singleElement().asString().contains(said).doesNotContain("hunter2");
        assertThat(run.status()).isEqualTo(1);
    }

    @Test
    void secretHasOneSource() throws IOException {
        Map<String, String> environment = Map.of("SAMEWORLD_HOST_SECRET", "t".repeat(32));

        assertThat(serve("reserved", "'reservedHost': {'secretFile': 'secret'}", environment)
                        .err())
                .singleElement()
                .asString()
                .contains("keep one of them");
        assertThat(serve("elected", "", environment).err())
                .singleElement()
                .asString()
                .contains("does not reserve");
    }

    @Test
    void folderOfClassesNeedsItsClassNamed() {
        assertThat(Run.of("serve", "--game=" + folder).err())
                .singleElement()
                .asString()
                .contains("add --class NAME");
    }
}
