package dev.sameworld.server.internal.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.server.Server;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest {
    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("server.toml");
    }

    private Config read(Map<String, String> environment, String... flags) {
        Map<String, String> parsed = Flags.parse(List.of(flags));
        parsed.put("--config", file().toString());
        return Config.read(environment, parsed);
    }

    private void apply(Map<String, String> environment, String... flags) {
        read(environment, flags).applyTo(Server.of(Game.named("g").build()));
    }

    @Test
    void flagOverridesVariableWhichOverridesFile() throws IOException {
        Files.writeString(file(), "port = 1\nhost = 'a'\ndatabase = 'jdbc:sqlite:b'\npages = 'www'");

        Config config = read(Map.of("SAMEWORLD_PORT", "2", "SAMEWORLD_HOST", "b\r"), "--port", "3", "--data=c");

        assertThat(config.get(Settings.PORT)).contains(3);
        assertThat(config.get(Settings.HOST)).contains("b");
        assertThat(config.get(Settings.PAGES)).contains(folder.resolve("www"));
        assertThat(config.saves().localFile()).contains(Path.of("c/saves.db").toAbsolutePath());
    }

    @Test
    void variablesOfOthersAndEmptyOnesAreLeftAlone() throws IOException {
        Files.writeString(file(), "port = 1\nhost = 'a'");

        Config config = read(Map.of(
                "SAMEWORLD_PORT", "tcp://10.0.0.1:7470",
                "SAMEWORLD_PORT_7470_TCP_ADDR", "10.0.0.1",
                "SAMEWORLD_DB_SERVICE_HOST", "10.0.0.2",
                "SAMEWORLD_TOOLS", "/opt",
                "SAMEWORLD_HOST", "",
                "PORT", "5"));

        assertThat(config.get(Settings.PORT)).contains(1);
        assertThat(config.get(Settings.HOST)).contains("a");
    }

    /** A ~ stands for a line's end. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ` # prot~~prot = 1`                        | line 3: prot: there is no such key; the nearest is port
            [limits]~maxRooms = 1                      | line 2: limits.maxRooms: there is no such key; the nearest is limits.max_rooms
            idle_timeout = 1                           | the nearest is limits.idle_timeout_seconds
            [limit]~max_rooms = 1                      | the nearest is limits.max_rooms
            [limits]~port = 1                          | the nearest is port, which goes above the first [table]
            [server]                                   | line 1: server: there is no such key
            jwt = 'hunter2'                            | the nearest is jwt.issuer
            jwt = {issuer = 'a', secrit = 'hunter2'}   | line 1: jwt.secrit: there is no such key; the nearest is jwt.secret
            trusted_proxies = [~'::1',~]~port = 'a'    | line 4: port: it must be a whole number
            port = 1~trusted_proxies = [~'::1/200',~]  | line 2: trusted_proxies: that is not an IP address
            trusted_proxies = [1]                      | it must be a list
            allowed_origins = ['example.com']          | an origin is a page's scheme and host
            port = 70000                               | line 1: port: a port is from 1 to 65535
            limits.max_rooms = 10.000                  | it must be a whole number
            limits.max_rooms = 99999999999999999999    | it must be a whole number
            limits.idle_timeout_seconds = '30s'        | a number of seconds with no unit
            limits.idle_timeout_seconds = nan          | a number of seconds with no unit
            jwt.guests = 'maybe'                       | it must be true or false
            port = 1~port = 2~~host = 'a'              | line 2: this key or table is set already
            [jwt]~[limits]~[jwt]                       | line 3: this key or table is set already
            port = 1~jwt.secret = "hunter2~host = 'a'  | line 2: this is not TOML
            data = "C:\\games"                         | line 1: a backslash in double quotes
            data = "C:\\temp"                          | line 1: data: the path has a control character
            host = “a”                                 | a word processor's quotes
            {"port": 1}                                | line 1: this is JSON
            data = 'jdbc:postgresql:a?password=hunter2' | line 1: data: it must be a path
            host_secret = 'hunter2'~host_secret_file = 'a' | line 2: host_secret_file: it contradicts
            [jwt]~issuer='a'~audience='b'~secret='hunter2' | line 4: jwt.secret: a JWT secret of 7 bytes
            [jwt]~issuer='a'~audience='b'~jwks='https://a:hunter2@ b' | line 4: jwt.jwks: it must be a URL
            """)
    void mistakeNamesTheFileAndLineAndNoSecret(String text, String said) throws IOException {
        Files.writeString(file(), text.replace("~", "\r\n"));

        assertThatThrownBy(() -> apply(Map.of()))
                .isInstanceOf(BadSetting.class)
                .hasMessageStartingWith(file() + ": line ")
                .hasMessageContaining(said)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SAMEWORLD_MAX_ROOMS | 1 | there is no such variable; the nearest is SAMEWORLD_LIMITS_MAX_ROOMS
            SAMEWORLD_JWT_SECRETS | hunter2 | there is no such variable; the nearest is SAMEWORLD_JWT_SECRET
            SAMEWORLD_PORT | hunter2 | it must be a whole number from 0 to 2147483647
            """)
    void mistakeNamesTheVariable(String name, String value, String said) throws IOException {
        Files.writeString(file(), "");

        assertThatThrownBy(() -> apply(Map.of(name, value))).hasMessage(name + ": " + said);
    }

    @Test
    void secretHasNoFlagButItsFileHas() {
        assertThatThrownBy(() -> Flags.parse(List.of("--jwt-secret=hunter2")))
                .hasMessage("--jwt-secret: there is no such flag; the nearest is --jwt-secret-file");
        assertThatThrownBy(() -> Flags.parse(List.of("--port", "--host=a"))).hasMessageContaining("one value");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void fileAndSecretMayBeSavedAsWindowsSavesThem(String encoding) throws IOException {
        for (String mark : List.of("", "\uFEFF")) {
            Charset charset = Charset.forName(encoding);
            Files.writeString(file(), mark + "host_subject = 'Zoë 🐀'\r\nhost_secret_file = 'key'\r\n", charset);
            Files.writeString(folder.resolve("key"), mark + "sésame\r\n", charset);

            assertThat(read(Map.of()).get(Settings.HOST_SUBJECT)).contains("Zoë 🐀");
            assertThat(read(Map.of()).get(Settings.HOST_SECRET)).contains("sésame");
        }
    }

    @Test
    void oldCodePageIsNamedWithItsLine() throws IOException {
        Files.writeString(file(), "port = 1\n# Zoë\n", ISO_8859_1);

        assertThatThrownBy(() -> read(Map.of()))
                .hasMessage(file() + ": line 2: the text is not UTF-8, but perhaps Latin-1; save it as UTF-8");
    }

    @Test
    void everyLimitHasAKeyThatSetsIt() throws Exception {
        List<Method> getters = Arrays.stream(Limits.class.getMethods())
                .filter(method -> method.getDeclaringClass() == Limits.class && method.getParameterCount() == 0)
                .toList();
        assertThat(getters).hasSameSizeAs(Settings.ON_LIMITS);
        for (Method getter : getters) {
            boolean timed = getter.getReturnType() == Duration.class;
            String key = "limits." + getter.getName().replaceAll("[A-Z]", "_$0") + (timed ? "_seconds" : "");
            Settings.Action<Limits, ?> action = Settings.ON_LIMITS.stream()
                    .filter(each -> each.setting().key().equalsIgnoreCase(key))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("Settings has no row for " + key));

            assertThat(getter.invoke(setToSeven(action))).hasToString(timed ? "PT7S" : "7");
        }
    }

    private static <T> Limits setToSeven(Settings.Action<Limits, T> action) {
        Config config = Config.read(Map.of(action.setting().variable(), "7"), Map.of());
        return action.change()
                .apply(Limits.DEFAULT, config.get(action.setting()).orElseThrow());
    }

    @Test
    void noTwoSettingsShareAName() {
        assertThat(Settings.all()).extracting(Setting::variable).doesNotHaveDuplicates();
    }

    @Test
    void manualHasTheTableOfSettings() throws IOException {
        List<String> rows = Settings.all().stream()
                .filter(row -> !row.key().startsWith("limits."))
                .map(row -> "| `%s` | %s | %s | %s |"
                        .formatted(row.key(), row.kind().label().replace("|", ", "), row.usual(), row.meaning())
                        .replace("|  |", "| |"))
                .toList();
        String manual = Files.readString(Path.of("../docs/configuration.md"));

        assertThat(manual.lines()
                        .dropWhile(line -> !line.equals("## Settings"))
                        .dropWhile(line -> !line.startsWith("| `"))
                        .takeWhile(line -> !line.isEmpty()))
                .withFailMessage("docs/configuration.md should have these rows:%n%s", String.join("\n", rows))
                .containsExactlyElementsOf(rows);
    }
}
