package dev.sameworld.cli.admin;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sameworld.cli.terminal.Failure;
import dev.sameworld.cli.terminal.Terminal;
import dev.sameworld.server.internal.admin.AdminFiles;
import dev.sameworld.server.internal.config.Config;
import dev.sameworld.server.internal.config.Flags;
import dev.sameworld.server.internal.config.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What the admin commands share: finding the server and its token, and printing its answer. */
@Command(sortOptions = false)
abstract class AdminCommand implements Runnable {
    final Terminal terminal;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            order = 90,
            description = "The server's data folder, which has its address and token (default: ./data).")
    @Nullable
    String data;

    @Option(names = "--config", paramLabel = "FILE", order = 91, description = "Or the server's config file.")
    @Nullable
    String configFile;

    @Option(
            names = "--url",
            paramLabel = "URL",
            order = 92,
            description = "The admin port, as in http://127.0.0.1:7472.")
    @Nullable
    String url;

    @Option(names = "--admin-port", paramLabel = "N", order = 93, description = "Or its number on this machine.")
    @Nullable
    String port;

    @Option(
            names = {"--token-file", "--admin-token-file"},
            paramLabel = "FILE",
            order = 94,
            description = "A file that holds the token.")
    @Nullable
    String tokenFile;

    @Option(names = "--json", order = 95, description = "Print the server's answer, as one line of JSON.")
    boolean json;

    AdminCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    abstract JsonNode call(AdminApi api);

    abstract List<String> describe(JsonNode answer);

    /** Throws if the answer, which has been printed, tells of a failure. */
    void check(JsonNode answer) {}

    @Override
    public final void run() {
        JsonNode answer = call(find());
        (json ? List.of(answer.toString()) : describe(answer)).forEach(terminal::print);
        check(answer);
    }

    /** By the settings that the server would read, so that its config file and variables lead here too. */
    private AdminApi find() {
        Map<String, @Nullable String> given = new HashMap<>();
        given.put("--data", data);
        given.put(Flags.CONFIG, configFile);
        given.put("--admin-port", port);
        given.put("--admin-token-file", tokenFile);
        Map<String, String> flags = new HashMap<>();
        given.forEach((flag, value) -> flags.compute(flag, (key, absent) -> value));
        Config config = Config.read(terminal.environment(), flags);
        AdminFiles files = new AdminFiles(config.dataFolder());
        URI address = address(config, files);
        try {
            return AdminApi.at(
                    address,
                    AdminFiles.readToken(config.get(Settings.ADMIN_TOKEN_FILE).orElse(files.token())));
        } catch (UncheckedIOException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
    }

    /** It never guesses a port, as the token would go to whoever had it. */
    private URI address(Config config, AdminFiles files) {
        if (url != null || port != null) {
            return parse(url == null ? "127.0.0.1:" + port : url);
        }
        try {
            return parse(AdminFiles.readLine(files.address()));
        } catch (IOException e) {
            return config.get(Settings.ADMIN_PORT)
                    .filter(number -> number != 0)
                    .map(number -> parse("127.0.0.1:" + number))
                    .orElseThrow(() -> new Failure(
                            "no server is running with the data folder "
                                    + files.folder().toAbsolutePath(),
                            "start one, or give its folder with --data"));
        }
    }

    private static URI parse(String text) {
        try {
            URI given = new URI(text.contains("://") ? text : "http://" + text);
            if (given.getHost() != null
                    && given.getPort() <= 0xFFFF
                    && given.getScheme().matches("https?")) {
                return new URI(
                        given.getScheme(),
                        null,
                        given.getHost(),
                        given.getPort(),
                        given.getPath().replaceFirst("/?$", "/"),
                        null,
                        null);
            }
        } catch (URISyntaxException e) {
            // The text is not repeated, as it may be a link with its key.
        }
        throw new Failure("the admin port's address is not valid", "give one such as --url http://127.0.0.1:7472");
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** Players' text belongs in the last column, where no width depends on it. */
    static List<String> table(List<String> heads, JsonNode items, Function<JsonNode, List<String>> cells) {
        List<List<String>> rows = new ArrayList<>(List.of(heads));
        items.forEach(item -> rows.add(cells.apply(item)));
        StringBuilder format = new StringBuilder();
        for (int column = 0; column < heads.size() - 1; column++) {
            int at = column;
            format.append("%-")
                    .append(rows.stream()
                            .mapToInt(row -> row.get(at).length())
                            .max()
                            .orElse(1))
                    .append("s  ");
        }
        return rows.stream()
                .map(row ->
                        String.format(Locale.ROOT, format + "%s", row.toArray()).stripTrailing())
                .toList();
    }
}
