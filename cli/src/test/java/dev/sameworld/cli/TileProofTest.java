package dev.sameworld.cli;

import static dev.sameworld.cli.Shelves.TERRAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.server.internal.content.RunningContentServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The least that tile delivery must do, from a host's name to a mended cache. */
class TileProofTest {
    private Shelves shelves;

    @BeforeEach
    void publish(@TempDir Path folder) throws IOException {
        shelves = new Shelves(folder);
        shelves.publish("1", TERRAIN);
    }

    @Test
    void againstTheContentServer() throws IOException {
        try (RunningContentServer server = new RunningContentServer("127.0.0.1", 0, shelves.repository())) {
            prove(server.address().toString());
        }
    }

    @Test
    void againstAPlainStaticServer() throws IOException {
        try (StaticHost host = new StaticHost(shelves.repository())) {
            prove(host.url());
            assertThat(host.fileRequests().stream().skip(TERRAIN.size()))
                    .containsOnly("files/" + Shelves.hash(TERRAIN.get("tiles/0_1.bin")));
        }
    }

    private void prove(String address) throws IOException {
        // 1 to 3: resolve a name, and download the manifest and the files.
        String url = address.replace("127.0.0.1", "localhost");
        Path folder = fetch(url);
        assertThat(folder.resolveSibling("manifest.json")).hasSameBinaryContentAs(shelves.manifest("1"));
        assertThat(Shelves.read(folder)).isEqualTo(TERRAIN);

        // 4: each file has the sum that the manifest gives.
        Shelves.read(folder)
                .values()
                .forEach(text -> assertThat(shelves.manifest("1")).content().contains(Shelves.hash(text)));

        // 5: delete one cached file.
        Files.delete(folder.resolve("tiles/0_1.bin"));

        // 6: it is downloaded and checked again, so a copy with one wrong byte will not do.
        String tile = TERRAIN.get("tiles/0_1.bin");
        Files.writeString(shelves.stored(tile), "!" + tile.substring(1));
        assertThat(Run.of(shelves.fetching(url, "1")).err())
                .singleElement()
                .asString()
                .contains("does not match");
        assertThat(folder.resolve("tiles/0_1.bin")).doesNotExist();
        Files.writeString(shelves.stored(tile), tile);
        assertThat(fetch(url)).isEqualTo(folder);
        assertThat(Shelves.read(folder)).isEqualTo(TERRAIN);
    }

    private Path fetch(String url) {
        Run run = Run.of(shelves.fetching(url, "1"));
        assertThat(run.err()).isEmpty();
        assertThat(run.status()).isZero();
        return Path.of(run.out().get(run.out().size() - 1));
    }
}
