package dev.sameworld.server;

import static dev.sameworld.server.RawSocket.request;
import static dev.sameworld.server.Yard.GAME;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sameworld.Limits;
import dev.sameworld.server.RawSocket.Response;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StaticFilesTest extends LoopbackFixture {
    @TempDir
    Path home;

    private Path site;
    private RawSocket browser;

    @BeforeEach
    void serveASite() throws IOException {
        site = Files.createDirectory(home.resolve("site"));
        Files.writeString(home.resolve("secret.txt"), "secret");
        Files.writeString(site.resolve(".env"), "secret");
        Files.writeString(Files.createDirectory(site.resolve(".git")).resolve("config"), "secret");
        Files.writeString(site.resolve("index.html"), "front");
        Files.writeString(Files.createDirectory(site.resolve("help")).resolve("index.html"), "help");
        Files.createDirectory(site.resolve("bare"));
        browser = connect(start(Server.of(GAME)
                .files("/", site)
                .files("/again/", site)
                .resources("/built", Yard.class, "pages")
                .resources("/rooted", Yard.class, "/dev/sameworld/server/")
                .resources("/jar", Yard.class, "/dev/sameworld")));
    }

    @ParameterizedTest
    @CsvSource({"/,front", "/?v=2,front", "/help/,help", "/again/help/,help", "/built/,built", "/rooted/pages/,built"})
    void folderIsItsIndex(String path, String body) throws IOException {
        assertThat(browser.get(path).body()).contains(body);
    }

    @ParameterizedTest
    @CsvSource({"/help,/help/", "/again?room=a%20b,/again/?room=a%20b", "/built,/built/", "/rooted/pages,/rooted/pages/"
    })
    void folderWithoutItsSlashRedirects(String path, String location) throws IOException {
        Response response = browser.get(path);

        assertThat(response.status()).isEqualTo(302);
        // A proxy may have taken a prefix off the path.
        assertThat(URI.create("/prefix" + path).resolve(response.headers().get("location")))
                .hasToString("/prefix" + location);
    }

    @ParameterizedTest
    @CsvSource({
        "game.mjs,text/javascript; charset=utf-8",
        "LOGO.PNG,image/png",
        "a+b c.wasm,application/wasm",
        "README,application/octet-stream"
    })
    void fileHasItsTypeAndIsForThisOriginOnly(String name, String type) throws IOException {
        Files.writeString(site.resolve(name), "");

        assertThat(browser.get("/" + name.replace(" ", "%20")).headers())
                .containsEntry("content-type", type)
                .containsEntry("x-content-type-options", "nosniff")
                .doesNotContainKey("access-control-allow-origin");
    }

    @Test
    void javaScriptClientMayBeImportedFromAnywhere() throws IOException {
        Response response = browser.get("/sameworld/index.js");

        assertThat(response.body()).contains("join");
        assertThat(response.headers())
                .containsEntry("content-type", "text/javascript; charset=utf-8")
                .containsEntry("access-control-allow-origin", "*");
    }

    @ParameterizedTest
    @CsvSource({"/index.html,5", "/health,3"})
    void headHasTheLengthAndNoBody(String path, String length) throws IOException {
        browser.write(request("HEAD", path, ""));

        assertThat(browser.head().headers()).containsEntry("content-length", length);
        assertThat(browser.get("/help/").body()).isEqualTo("help");
    }

    @Test
    void largeFileArrivesWhole() throws IOException {
        byte[] content = noise(3_000_001).toArray();
        Files.write(site.resolve("world.bin"), content);

        assertThat(browser.get("/world.bin").body().getBytes(ISO_8859_1)).isEqualTo(content);
    }

    @Test
    void downloadThatStallsIsCutOff() throws Exception {
        try (RandomAccessFile file = new RandomAccessFile(site.resolve("huge").toFile(), "rw")) {
            file.setLength(64 << 20);
        }
        Limits limits = Limits.DEFAULT.withMaxConnections(1).withHandshakeTimeout(Duration.ofSeconds(1));
        Server server = start(Server.of(GAME).limits(limits).files("/", site));
        RawSocket stalled = inTime(() -> connect(server), socket -> {
            socket.write(request("GET", "/huge", ""));
            socket.head();
        });

        assertRoomGoesOn(joinOnceThereIsRoom(server, GAME));
        assertThat(stalled.drain()).isLessThan(32 << 20);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/missing",
                "/bare/",
                "/index.html/",
                "/../secret.txt",
                "/%2e%2e/secret.txt",
                "/help/..%2f..%2fsecret.txt",
                "/..%5csecret.txt",
                "/index.html%00",
                "//help",
                "/.env",
                "/.git/config",
                "/sameworld/../server/Yard.class",
                "/rooted/Yard.class",
                "/rooted/internal",
                "/jar/web"
            })
    void nothingElseIsServed(String path) throws IOException {
        assertThat(browser.get(path).status()).isEqualTo(404);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksLeadOnlyToWhatIsServedAnyway() throws IOException {
        Files.createSymbolicLink(site.resolve("manual"), site.resolve("help"));
        Files.createSymbolicLink(site.resolve("out"), home);
        Files.createSymbolicLink(site.resolve("env"), site.resolve(".env"));

        assertThat(browser.get("/manual/").body()).isEqualTo("help");
        assertThat(browser.get("/out/secret.txt").status()).isEqualTo(404);
        assertThat(browser.get("/env").status()).isEqualTo(404);
    }

    @Test
    void mistakesInTheSetUpAreNamedAtOnce() {
        ServerBuilder builder = Server.of(GAME).files("/site", site);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.files("/", site.resolve("absent")))
                .withMessageContaining("absent is not a folder");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.resources("/", Yard.class, "absent"))
                .withMessageContaining("no resource folder 'absent'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.files("site", site))
                .withMessageContaining("not a URL prefix");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.files("/site/", site))
                .withMessageContaining("is taken");
    }
}
