package dev.sameworld.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.ContentPin;
import dev.sameworld.client.ContentCache;
import dev.sameworld.internal.content.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The limits on fetching a package, at their defaults. */
@Tag("edges")
@Timeout(600)
class DownloadEdgesTest {
    private static final String TEXT = "grass, rock";

    /** From {@code head -c 1G /dev/zero | sha256sum}. */
    private static final String GIBIBYTE_OF_ZEROS = "49bc20df15e412a64472421e13fe86ff1c5165e18b2afccf160d4dc19fe68a14";

    /** Each has defaults of its own. */
    enum Way {
        LIBRARY,
        COMMAND
    }

    private Shelves shelves;
    private StaticHost host;

    @BeforeEach
    void serve(@TempDir Path folder) throws IOException {
        shelves = new Shelves(folder);
        shelves.publish("1", Map.of("file", TEXT));
        host = new StaticHost(shelves.repository());
    }

    @AfterEach
    void stop() {
        host.close();
    }

    private Path fetch(Way way) throws IOException {
        if (way == Way.LIBRARY) {
            ContentPin pin = new ContentPin("terrain", "1", "", host.url());
            return ContentCache.in(shelves.cache())
                    .fetch(pin, progress -> {})
                    .folder()
                    .resolve("file");
        }
        Run run = Run.of(shelves.fetching(host.url(), "1"));
        if (run.status() != 0) {
            throw new IOException(run.err().toString());
        }
        return Path.of(run.out().get(run.out().size() - 1), "file");
    }

    private void promiseZeros(long size) throws IOException {
        Manifest.Entry file = new Manifest.Entry("file", size, GIBIBYTE_OF_ZEROS);
        Files.write(shelves.manifest("1"), new Manifest("terrain", "1", List.of(file)).encode());
    }

    @ParameterizedTest
    @EnumSource
    void packageOverAGibibyteIsRefusedBeforeAnythingIsWritten(Way way) throws IOException {
        promiseZeros((1 << 30) + 1);
        assertThatThrownBy(() -> fetch(way)).hasMessageContaining("the limit is 1073741824");
        assertThat(shelves.cache()).doesNotExist();

        promiseZeros(1 << 30);
        assertThatThrownBy(() -> fetch(way)).hasMessageContaining("has no file 'file' to give");
    }

    @Test
    @Tag("long")
    void packageOfAGibibyteComesWhole() throws IOException {
        promiseZeros(1 << 30);
        Files.createFile(shelves.repository().resolve("files/" + GIBIBYTE_OF_ZEROS));
        host.answer = (exchange, file) -> {
            exchange.sendResponseHeaders(200, 1 << 30);
            byte[] zeros = new byte[1 << 16];
            for (int sent = 0; sent < 1 << 30; sent += zeros.length) {
                exchange.getResponseBody().write(zeros);
            }
        };

        assertThat(fetch(Way.LIBRARY)).hasSize(1 << 30);
    }

    @Test
    void manifestOfSixteenMebibytesIsFetchedAndNoLongerOne() throws IOException {
        String manifest = Files.readString(shelves.manifest("1"));
        String largest = manifest + " ".repeat((16 << 20) - manifest.length());

        Files.writeString(shelves.manifest("1"), largest + " ");
        assertThatThrownBy(() -> fetch(Way.LIBRARY)).hasMessageContaining("over 16777216 bytes");

        Files.writeString(shelves.manifest("1"), largest);
        assertThat(fetch(Way.LIBRARY)).hasContent(TEXT);
    }

    private void damageTheNext(int copies) {
        host.requests.clear();
        host.answer = (exchange, file) ->
                StaticHost.whole(exchange, host.fileRequests().size() <= copies ? new byte[file.length] : file);
    }

    @Test
    void thirdCopyWithTheWrongHashIsTheLast() throws IOException {
        damageTheNext(3);
        assertThatThrownBy(() -> fetch(Way.LIBRARY)).hasMessageContaining("does not match");

        damageTheNext(2);
        assertThat(fetch(Way.LIBRARY)).hasContent(TEXT);
    }

    /** The time runs from between the first two requests, and a request follows only a failure that was within it. */
    @ParameterizedTest
    @EnumSource
    @Tag("long")
    void downloadThatGetsNoFurtherIsTriedForThirtySeconds(Way way) {
        List<Long> askedNanos = new CopyOnWriteArrayList<>();
        host.answer = (exchange, file) -> {
            askedNanos.add(System.nanoTime());
            exchange.sendResponseHeaders(503, -1);
        };

        assertThatThrownBy(() -> fetch(way)).hasMessageContaining("503, for 30 s");

        assertThat(Duration.ofNanos(System.nanoTime() - askedNanos.get(0)))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(30));
        assertThat(Duration.ofNanos(askedNanos.get(askedNanos.size() - 2) - askedNanos.get(1)))
                .isLessThan(Duration.ofSeconds(30));
    }

    @Test
    @Tag("long")
    @Timeout(60)
    void silentDownloadIsTriedAgainAfterFifteenSeconds() throws IOException {
        List<Long> askedNanos = new CopyOnWriteArrayList<>();
        host.answer = (exchange, file) -> {
            askedNanos.add(System.nanoTime());
            if (askedNanos.size() == 1) {
                StaticHost.part(exchange, file, true, 5);
                new CountDownLatch(1).await();
            }
            StaticHost.whole(exchange, file);
        };

        assertThat(fetch(Way.LIBRARY)).hasContent(TEXT);

        assertThat(Duration.ofNanos(askedNanos.get(1) - askedNanos.get(0)))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(15));
    }
}
