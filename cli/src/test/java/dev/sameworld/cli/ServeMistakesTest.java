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
        Path file = Files.writeString(folder.resolve("c.toml"), config.replace("; ", "\n"));
        return Run.of(Run.lines(), environment, "serve", "--port=0", "--schema=" + schema, "--config=" + file);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            chosen   | ``                                         | g.json: .host is "chosen", but must be one of
            elected  | prot = 1                                   | c.toml: line 1: prot: there is no such key; the nearest is port
            elected  | [limits]; max_rooms = 0                    | c.toml: line 2: limits.max_rooms: maxRooms must be above 0
            elected  | pages = '.'                                | c.toml, as it is among the pages
            elected  | pages = 'www'; data = 'www/new'            | saves.db, as it is among the pages
            reserved | pages = 'www'; host_secret_file = 'www/key' | key, as it is among the pages
            elected  | threads = 0                                | c.toml: line 1: threads: threads must be from 1
            elected  | pages = 'none'                             | none is not a folder
            elected  | data = 'a'; database = 'jdbc:sqlite:b'     | line 2: database: it contradicts
            elected  | database = 'jdbc:mysql:a?password=hunter2' | line 1: database: the database URL is not understood
            elected  | [jwt]; issuer = 'a'; audience = 'b'        | line 2: jwt.issuer: a login needs
            elected  | host_secret_file = 'secret'                | the game does not reserve the role
            reserved | ``                                         | but for nobody; put a secret in SAMEWORLD_HOST_SECRET
            reserved | host_secret = hunter2                      | line 1: this is not TOML
            reserved | host_secret_file = 'short'                 | must have 32 to 1024 characters
            reserved | host_secret_file = 'none'                  | none: there is no such file
            reserved | host_subject = 'rules'                     | host_subject: it is that of a token
            """)
    void mistakeIsOneLineThatShowsNoSecret(String host, String config, String said) throws IOException {
        Run run = serve(host, config, Map.of());

        assertThat(run.err()).singleElement().asString().contains(said).doesNotContain("hunter2");
        assertThat(run.status()).isEqualTo(1);
    }

    @Test
    void variableIsReadAndNamed() throws IOException {
        Run run = serve("elected", "", Map.of("SAMEWORLD_HOST_SECRET", "t".repeat(32)));

        assertThat(run.err()).singleElement().asString().contains("SAMEWORLD_HOST_SECRET: the game does not reserve");
    }

    @Test
    void folderOfClassesNeedsItsClassNamed() {
        assertThat(Run.of("serve", "--game=" + folder).err())
                .singleElement()
                .asString()
                .contains("add --class NAME");
    }
}
