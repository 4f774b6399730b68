package dev.sameworld.cli;

import static dev.sameworld.cli.Shelves.TERRAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.server.internal.content.RunningContentServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContentServerTest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final String TILE = TERRAIN.get("tiles/0_0.bin");
    private static final String TILE_PATH = "files/" + Shelves.hash(TILE);

    private static Shelves shelves;
    private static RunningContentServer server;

    @BeforeAll
    static void serve(@TempDir Path folder) throws Exception {
        shelves = new Shelves(folder);
        shelves.publish("1", TERRAIN);
        Files.writeString(shelves.repository().resolve("notes.txt"), "private");
        server = new RunningContentServer("127.0.0.1", 0, shelves.repository());
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static HttpResponse<String> ask(String method, String path, String range) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(server.address() + path))
                .method(method, HttpRequest.BodyPublishers.noBody());
        HttpResponse<String> response = HTTP.send(
                (range == null ? request : request.header("Range", range)).build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(response.headers().firstValue("Access-Control-Allow-Origin")).hasValue("*");
        return response;
    }

    private static String header(HttpResponse<?> response, String name) {
        return response.headers().firstValue(name).orElse(null);
    }

    @ParameterizedTest
    @CsvSource({
        "bytes=100000-, 206, 100000, 300000, bytes 100000-299999/300000",
        "bytes=5-9, 206, 5, 10, bytes 5-9/300000",
        "bytes=-3, 206, 299997, 300000, bytes 299997-299999/300000",
        "bytes=299999-999999, 206, 299999, 300000, bytes 299999-299999/300000",
        "bytes=9-5, 200, 0, 300000,",
        "'bytes=1-2,4-5', 200, 0, 300000,",
        "bytes=99999999999999999999-, 200, 0, 300000,"
    })
    void rangesAreServed(String range, int status, int start, int end, String contentRange) throws Exception {
        HttpResponse<String> response = ask("GET", TILE_PATH, range);
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.body()).isEqualTo(TILE.substring(start, end));
        assertThat(header(response, "Content-Range")).isEqualTo(contentRange);
    }

    @Test
    void rangePastTheEndIsRefused() throws Exception {
        HttpResponse<String> response = ask("GET", TILE_PATH, "bytes=300000-");
        assertThat(response.statusCode()).isEqualTo(416);
        assertThat(header(response, "Content-Range")).isEqualTo("bytes */300000");
    }

    @Test
    void onlyWhatIsPublishedIsCachedForGood() throws Exception {
        String manifest = "packages/terrain/2+b/manifest.json";
        assertThat(header(ask("GET", manifest, null), "Cache-Control")).isEqualTo("no-cache");
        shelves.publish("2+b", TERRAIN);
        assertThat(header(ask("GET", manifest, null), "Cache-Control")).contains("immutable");

        HttpResponse<String> index = ask("GET", "manifest.json", null);
        assertThat(index.body()).contains("2+b");
        assertThat(header(index, "Cache-Control")).isEqualTo("no-cache");
        assertThat(header(ask("HEAD", TILE_PATH, null), "Content-Length")).isEqualTo("300000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"notes.txt", ".lock", "files/", "packages/../../manifest.json", "sameworld/index.js"})
    void nothingElseIsServed(String path) throws Exception {
        assertThat(ask("GET", path, null).statusCode()).isEqualTo(404);
    }

    @Test
    void itIsHealthyAndReadOnly() throws Exception {
        assertThat(ask("GET", "health", null).statusCode()).isEqualTo(200);
        assertThat(ask("PUT", TILE_PATH, null).statusCode()).isEqualTo(405);
        assertThat(header(ask("OPTIONS", TILE_PATH, null), "Access-Control-Allow-Headers"))
                .isEqualTo("Range");
    }
}
