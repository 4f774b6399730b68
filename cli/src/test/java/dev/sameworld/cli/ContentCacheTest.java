package dev.sameworld.cli;

import static dev.sameworld.cli.Shelves.TERRAIN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.ContentPin;
import dev.sameworld.client.ContentCache;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ContentCacheTest {
    private static final String BIG = TERRAIN.get("tiles/0_0.bin");
    private static final String BIG_PATH = "files/" + Shelves.hash(BIG);

    private final List<ContentCache.Progress> progress = new ArrayList<>();
    private Consumer<ContentCache.Progress> onProgress = progress::add;
    private Shelves shelves;
    private StaticHost host;
    private ContentCache cache;

    @BeforeEach
    void serve(@TempDir Path folder) throws IOException {
        shelves = new Shelves(folder);
        shelves.publish("1", TERRAIN);
        host = new StaticHost(shelves.repository());
        cache = ContentCache.in(shelves.cache());
    }

    @AfterEach
    void stop() {
        host.close();
    }

    private ContentCache.Cached fetch(String version) throws IOException {
        return cache.fetch(new ContentPin("terrain", version, "", host.url()), onProgress);
    }

    private void assertWhole(String version, Map<String, String> files) throws IOException {
        assertThat(Shelves.read(fetch(version).folder())).isEqualTo(files);
    }

    private void editManifest(UnaryOperator<String> edit) throws IOException {
        Files.writeString(shelves.manifest("1"), edit.apply(Files.readString(shelves.manifest("1"))));
    }

    @Test
    void filesComeSideBySideWithProgress() throws IOException {
        CountDownLatch allAsked = new CountDownLatch(TERRAIN.size());
        host.answer = (exchange, file) -> {
            allAsked.countDown();
            allAsked.await();
            StaticHost.whole(exchange, file);
        };
        assertThat(fetch("1").text("tiles/0_0.bin")).isEqualTo(BIG);
        assertThat(progress).extracting(ContentCache.Progress::bytes).isSorted().endsWith(370_011L);
        assertThat(progress).extracting(ContentCache.Progress::totalBytes).containsOnly(370_011L);
    }

    @Test
    void anyOrdinaryNameWorksEvenInTheCLocale() throws Exception {
        Map<String, String> files = new HashMap<>(Map.of("empty", "", "twin/one", "same", "twin/two", "same"));
        for (String name : List.of(
                "a b#c?d&e=f",
                "100%",
                "%41+%2F",
                "地図/é 🌲.png",
                "manifest.json",
                ".lock",
                "12:30 *",
                "-x",
                "..a",
                "aux.c")) {
            files.put(name, "the file " + name);
        }
        assertThat(shelves.launch(shelves.packing(shelves.folderOf(files), "2+b"))
                        .waitFor())
                .isZero();
        Process fetch = shelves.launch(shelves.fetching(host.url(), "2+b"));
        List<String> lines = fetch.inputReader(UTF_8).lines().toList();
        assertThat(fetch.waitFor()).as("%s", lines).isZero();
        assertThat(Shelves.read(Path.of(lines.get(lines.size() - 1)))).isEqualTo(files);
        assertThat(host.fileRequests()).doesNotHaveDuplicates();
    }

    @Test
    void whateverIsDamagedOrInTheWayIsReplaced() throws IOException {
        Path folder = fetch("1").folder();
        Path outside = Files.createDirectory(shelves.root().resolve("outside"));
        Files.writeString(folder.resolve("legend.txt"), "grass, rocc");
        Files.writeString(folder.resolveSibling("manifest.json"), "{");
        Files.move(folder.resolve("tiles"), folder.resolve("stray"));
        Files.createSymbolicLink(folder.resolve("tiles"), outside);

        assertWhole("1", TERRAIN);
        assertThat(outside).isEmptyDirectory();
    }

    @Test
    void newVersionDownloadsOnlyWhatChanged() throws IOException {
        fetch("1");
        Map<String, String> newer = Map.of("legend.txt", "sand", "tiles/0_0.bin", BIG);
        shelves.publish("2", newer);
        host.requests.clear();

        assertWhole("2", newer);
        assertWhole("1", TERRAIN);
        assertThat(host.fileRequests()).containsExactly("files/" + Shelves.hash("sand"));
    }

    @Test
    void wholeCacheNeedsNoServer() throws IOException {
        ContentPin pin = fetch("1").pin();
        host.requests.clear();
        cache.fetch(pin, onProgress);
        assertThat(host.requests).isEmpty();
        host.close();
        assertWhole("1", TERRAIN);
    }

    @Test
    void cutDownloadGoesOnFromWhereItWas() throws IOException {
        host.answer = StaticHost.cutAfter(120_000, true);
        assertWhole("1", TERRAIN);
        assertThat(host.requests)
                .containsSubsequence(BIG_PATH, BIG_PATH + " bytes=120000-", BIG_PATH + " bytes=240000-");
    }

    @Test
    void serverThatIgnoresRangesIsReadFromTheStartAndNotForEver() throws IOException {
        host.answer = StaticHost.cutAfter(120_000, false);
        cache = cache.withRetryFor(Duration.ofMillis(1));
        assertThatThrownBy(() -> fetch("1")).hasMessageContaining("the connection was cut");
        host.answer = StaticHost::whole;
        host.requests.clear();

        assertWhole("1", TERRAIN);
        assertThat(host.requests).contains(BIG_PATH + " bytes=120000-");
    }

    @Test
    void secondProcessWaitsAndGoesOnFromAKilledOne() throws Exception {
        shelves.publish("2", Map.of("big", BIG));
        // By the time that it asks for a file, the process has done with renaming others, which a look would trip over.
        CountDownLatch asked = new CountDownLatch(1);
        host.answer = (exchange, file) -> {
            asked.countDown();
            StaticHost.part(exchange, file, true, 100_000);
            new CountDownLatch(1).await();
        };
        Process first = shelves.launch(shelves.fetching(host.url(), "2"));
        try (BufferedReader lines = first.inputReader(UTF_8)) {
            while (asked.getCount() > 0
                    || Shelves.read(shelves.cache()).values().stream().noneMatch(text -> text.length() == 100_000)) {
                assertThat(first.isAlive()).isTrue();
                Thread.sleep(20);
            }
            assertThat(Shelves.read(shelves.cache()).keySet()).noneMatch(path -> path.endsWith("big"));
            host.answer = StaticHost.cutAfter(BIG.length(), true);
            onProgress = now -> now.problem()
                    .filter(text -> text.startsWith("waiting for another"))
                    .ifPresent(text -> first.destroyForcibly());

            assertWhole("2", Map.of("big", BIG));
            assertThat(host.fileRequests()).containsExactly(BIG_PATH, BIG_PATH + " bytes=100000-");
        } finally {
            first.destroyForcibly();
        }
    }

    @Test
    void damagedPartIsThrownAway() throws IOException {
        Path folder = fetch("1").folder();
        Files.delete(folder.resolve("tiles/0_0.bin"));
        Files.writeString(Files.createDirectory(folder.resolveSibling("parts")).resolve(Shelves.hash(BIG)), "wrong");
        host.answer = StaticHost.cutAfter(BIG.length(), true);
        assertWhole("1", TERRAIN);
        assertThat(host.requests).endsWith(BIG_PATH + " bytes=5-", BIG_PATH);
    }

    @Test
    void troubleIsShownAndOutlasted() throws IOException {
        host.answer = (exchange, file) -> exchange.sendResponseHeaders(503, -1);
        onProgress = now -> now.problem().ifPresent(problem -> {
            assertThat(problem).contains(host.url(), "503", "trying again");
            host.answer = StaticHost::whole;
        });
        assertWhole("1", TERRAIN);
    }

    @Test
    void interruptEndsTheFetchAndFreesTheCache() throws IOException {
        host.answer = (exchange, file) -> exchange.sendResponseHeaders(503, -1);
        onProgress = now -> Thread.currentThread().interrupt();
        assertThatThrownBy(() -> fetch("1")).isInstanceOf(InterruptedIOException.class);
        assertThat(Thread.interrupted()).isTrue();
        onProgress = progress::add;
        host.answer = StaticHost::whole;
        assertWhole("1", TERRAIN);
    }

    @Test
    void failuresNameTheirCause() throws IOException {
        assertThatThrownBy(() -> fetch("9")).hasMessageContainingAll("has no package terrain 9", "404");
        assertThatThrownBy(() -> cache.fetch(new ContentPin("terrain", "1", "0".repeat(64), host.url()), onProgress))
                .hasMessageContaining("is not the one that is pinned");
        assertThat(Run.of(shelves.fetching("file:///tmp", "1")).err())
                .singleElement()
                .asString()
                .contains("not a repository's URL");
        host.close();
        cache = cache.withRetryFor(Duration.ZERO);
        assertThatThrownBy(() -> fetch("1")).hasMessageContaining("cannot reach " + host.url());
    }

    @Test
    void endlessResponseStopsAtTheFilesSize() throws IOException {
        AtomicInteger asked = new AtomicInteger();
        shelves.publish("2", Map.of("big", BIG));
        host.answer = (exchange, file) -> {
            asked.incrementAndGet();
            exchange.sendResponseHeaders(200, 0);
            while (true) {
                exchange.getResponseBody().write(file);
            }
        };
        assertThatThrownBy(() -> fetch("2")).hasMessageContaining("'big'").hasMessageContaining("does not match");
        assertThat(asked).hasValue(3);
        assertThat(progress).allMatch(now -> now.bytes() <= BIG.length());
    }

    @Test
    void sizeLimitCanBeLowered() {
        cache = cache.withMaxBytes(370_010);
        assertThatThrownBy(() -> fetch("1")).hasMessageContaining("has 370011 bytes, and the limit is 370010");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../../../../../out",
                "ROOT/out",
                "a/../../out",
                "..\\\\out",
                "a//b",
                "",
                ".",
                "a\\u0000",
                "\\ud800",
                "TILES",
                "tiles/0_0.BIN"
            })
    void manifestCannotLeadOutOfTheCache(String path) throws IOException {
        editManifest(text ->
                text.replace("legend.txt", path.replace("ROOT", shelves.root().toString())));
        assertThatThrownBy(() -> fetch("1")).hasMessageContaining("is not valid");
        assertThat(shelves.cache()).doesNotExist();
        assertThat(shelves.root().resolve("out")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "format": 1   | "format": 2      | has format 2
            "size": 11    | "size": -1       | whole number
            "size": 11    | "size": 1e30     | whole number
            "size": 11    | "size": "11"     | not a number
            "sha256": "   | "sha256": "../   | not a SHA-256
            "terrain"     | "other"          | it is of other 1
            "files": [    | "files": [,      | line 5
            "files"       | "x": DEEP, "f"   | less nesting
            """)
    void badManifestIsExplained(String good, String bad, String words) throws IOException {
        editManifest(text -> text.replace(good, bad.replace("DEEP", "[".repeat(100_000))));
        assertThatThrownBy(() -> fetch("1")).isInstanceOf(IOException.class).hasMessageContaining(words);
    }

    @Test
    void manifestMayBeWrittenByAnotherTool() throws IOException {
        editManifest(text -> "\uFEFF"
                + text.replace("\n", "\r\n")
                        .replace("tiles/", "\\u0074iles\\/")
                        .replace("\"format\"", "\"later\": [true, null, {\"a\": -1.5e3}], \"format\""));
        assertWhole("1", TERRAIN);
    }
}
