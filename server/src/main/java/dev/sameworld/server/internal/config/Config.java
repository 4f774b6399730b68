package dev.sameworld.server.internal.config;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sameworld.Authenticator;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.server.ServerBuilder;
import dev.sameworld.server.internal.store.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What an operator has set: the file, under the environment, under the flags. Each mistake is a {@link BadSetting}. */
public final class Config {
    /** By the key of the setting, which for a secret's file is the secret's. */
    private final Map<String, Given> chosen = new HashMap<>();

    private final Map<String, String> secretsFromFiles = new HashMap<>();
    private final List<Path> privateFiles = new ArrayList<>();

    private Config() {}

    public static Config read(Map<String, String> environment, Map<String, String> flags) {
        Config config = new Config();
        String file = flags.getOrDefault(Flags.CONFIG, environment.getOrDefault(Variables.CONFIG, ""));
        if (flags.containsKey(Flags.CONFIG) && file.isBlank()) {
            throw new BadSetting(Flags.CONFIG + ": it must be a path, and not empty", true);
        } else if (!file.isBlank()) {
            Path path = Path.of(file.strip());
            config.privateFiles.add(path);
            config.overlay(TomlFile.read(path));
        }
        config.overlay(Variables.read(environment));
        config.overlay(Flags.read(flags));
        return config;
    }

    private void overlay(List<Given> source) {
        for (Given given : source) {
            // Even a value that a later source replaces is checked, or it would wait to fail until that one is gone.
            given.blame(() -> given.setting.kind().reader().apply(given.value, given.folder));
            String key = keyFor(given.setting);
            for (String rival : rivals(key)) {
                Given replaced = chosen.remove(rival);
                if (source.contains(replaced)) {
                    throw given.mistake(
                            "it contradicts " + requireNonNull(replaced).place.get() + "; keep one of them, not both");
                }
            }
            chosen.put(key, given);
        }
    }

    private static String keyFor(Setting<?> setting) {
        return Settings.all().stream()
                .filter(row -> row.secret() && row.fileTwin().equals(setting))
                .findFirst()
                .orElse(setting)
                .key();
    }

    private static List<String> rivals(String key) {
        return Settings.ALTERNATIVES.stream()
                .map(group -> group.stream().map(Setting::key).toList())
                .filter(keys -> keys.contains(key))
                .findFirst()
                .orElse(List.of(key));
    }

    public <T> Optional<T> get(Setting<T> setting) {
        return get(setting, value -> value);
    }

    /** If the function refuses the value, the error names the value's place. */
    public <T, R> Optional<R> get(Setting<T> setting, Function<T, R> use) {
        return Optional.ofNullable(chosen.get(setting.key()))
                .map(given -> given.blame(() -> {
                    JsonNode value = given.setting.equals(setting) ? given.value : secretIn(given);
                    return use.apply(setting.kind().reader().apply(value, given.folder));
                }));
    }

    /** It is read once, as it may be a pipe. */
    private JsonNode secretIn(Given twin) {
        return TextNode.valueOf(secretsFromFiles.computeIfAbsent(twin.setting.key(), key -> {
            Path file = Kind.FILE.reader().apply(twin.value, twin.folder);
            privateFiles.add(file);
            return TextFile.read(file);
        }));
    }

    boolean has(Setting<?> setting) {
        return chosen.containsKey(setting.key());
    }

    /** For a setting that was given. */
    BadSetting mistake(Setting<?> setting, String problem) {
        return requireNonNull(chosen.get(setting.key())).mistake(problem);
    }

    /** Gives the role of host to whom the settings name. A game with no code has no test of its own to fall back on. */
    public List<Game> reserveHosts(List<Game> games, boolean haveCode) {
        return new ReservedHost(this).applyTo(games, haveCode);
    }

    /** For a builder whose limits, login and saves are the defaults. */
    public ServerBuilder applyTo(ServerBuilder server) {
        return applyTo(server, Limits.DEFAULT, null, saves());
    }

    /** The other arguments are what the builder has so far. */
    public ServerBuilder applyTo(ServerBuilder server, Limits limits, @Nullable Authenticator login, Location saves) {
        Settings.ON_SERVER.forEach(action -> apply(action, server));
        Limits changed = limits;
        for (Settings.Action<Limits, ?> action : Settings.ON_LIMITS) {
            changed = apply(action, changed);
        }
        Optional<Authenticator> players = JwtSettings.read(this).or(() -> Optional.ofNullable(login));
        new ReservedHost(this).before(players).ifPresent(server::authenticator);
        withTls(server::tls);
        ClusterSettings.apply(this, server);
        keepOutOfPages(givenSaves().orElse(saves));
        return server.limits(changed);
    }

    private <B, T> B apply(Settings.Action<B, T> action, B target) {
        return get(action.setting(), value -> action.change().apply(target, value))
                .orElse(target);
    }

    /** Gives the function the chain's file and the key's, if TLS is on. */
    public <R> Optional<R> withTls(BiFunction<Path, Path, R> use) {
        if (has(Settings.TLS_CERTIFICATE) != has(Settings.TLS_KEY)) {
            throw mistake(
                    has(Settings.TLS_KEY) ? Settings.TLS_KEY : Settings.TLS_CERTIFICATE,
                    "TLS needs both tls.certificate and tls.key, which may name one file");
        }
        try {
            return get(Settings.TLS_CERTIFICATE)
                    .flatMap(chain -> get(Settings.TLS_KEY).map(key -> use.apply(chain, key)));
        } catch (IllegalArgumentException namesItsFile) {
            throw new BadSetting(String.valueOf(namesItsFile.getMessage()), false);
        }
    }

    /** With a database, it is the default one. */
    public Path dataFolder() {
        return get(Settings.DATA).orElse(Path.of("data"));
    }

    public Location saves() {
        return givenSaves().orElse(Location.ofFolder(dataFolder()));
    }

    private Optional<Location> givenSaves() {
        return get(Settings.DATABASE, Location::ofUrl).or(() -> get(Settings.DATA, Location::ofFolder));
    }

    /** The config file, and the files that secrets have been read from. */
    public List<Path> privateFiles() {
        return List.copyOf(privateFiles);
    }

    private void keepOutOfPages(Location saves) {
        List<Path> secrets = new ArrayList<>(privateFiles);
        get(Settings.TLS_KEY).ifPresent(secrets::add);
        saves.localFile().ifPresent(secrets::add);
        get(Settings.RECORD).ifPresent(secrets::add);
        get(Settings.ADMIN_TOKEN_FILE).ifPresent(secrets::add);
        get(Settings.PAGES, pages -> PublicFolder.checked(pages, secrets));
    }
}
