package dev.sameworld.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sameworld.Authenticator;
import dev.sameworld.Limits;
import dev.sameworld.cli.terminal.Failure;
import dev.sameworld.cli.terminal.UserFile;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.server.Jwt;
import dev.sameworld.server.ServerBuilder;
import dev.sameworld.server.internal.json.JsonText;
import dev.sameworld.server.internal.json.Members;
import dev.sameworld.server.internal.json.Scalars;
import dev.sameworld.server.internal.store.Location;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an operator sets, from the file of {@code --config}. Its paths start from its own folder. */
final class Config {
    private Path file = Path.of("");
    private Limits limits = Limits.DEFAULT;
    private @Nullable Authenticator login;
    private @Nullable String hostSecret;
    private @Nullable String hostSubject;

    /** Each with its key, as the builder that checks it is made only later. */
    private final List<Map.Entry<String, Consumer<ServerBuilder>>> settings = new ArrayList<>();

    @Nullable
    Path pages;

    Location saves = Location.ofFolder(Path.of("data"));

    /** This file, and the secrets that it names. */
    final List<Path> privateFiles = new ArrayList<>();

    static Config read(Path file) {
        Config config = new Config();
        config.file = file;
        config.privateFiles.add(file);
        return UserFile.read(file, in -> {
            Members.visit(JsonText.parse(in), config::readAll);
            return config;
        });
    }

    private void readAll(Members json) {
        pages = json.optional("pages", this::folder).orElse(null);
        boolean hasFolder = setting(json, "data", this::dataFolder, ServerBuilder::data);
        if (setting(json, "database", this::database, ServerBuilder::database) && hasFolder) {
            throw new FieldError("contradicts \"data\"; keep one of them").inField("database");
        }
        setting(json, "threads", Scalars::toCount, ServerBuilder::threads);
        json.ifPresent("limits", limits -> Members.visit(limits, this::readLimits));
        login = json.optional("jwt", jwt -> Members.read(jwt, this::readJwt)).orElse(null);
        json.ifPresent("reservedHost", host -> Members.visit(host, this::readHost));
    }

    private <T> boolean setting(
            Members json, String key, Function<JsonNode, T> reader, BiConsumer<ServerBuilder, T> set) {
        Optional<T> given = json.optional(key, reader);
        given.ifPresent(value -> settings.add(Map.entry(key, server -> set.accept(server, value))));
        return given.isPresent();
    }

    private void readLimits(Members json) {
        Function<JsonNode, Integer> count = Scalars::toCount;
        Function<JsonNode, Duration> seconds = Scalars::toDuration;
        limit(json, "maxConnections", count, Limits::withMaxConnections);
        limit(json, "maxRooms", count, Limits::withMaxRooms);
        limit(json, "handshakeTimeoutSeconds", seconds, Limits::withHandshakeTimeout);
        limit(json, "idleTimeoutSeconds", seconds, Limits::withIdleTimeout);
        limit(json, "maxCommandBytes", count, Limits::withMaxCommandBytes);
        limit(json, "maxPendingCommands", count, Limits::withMaxPendingCommands);
        limit(json, "inboundMessagesPerSecond", count, Limits::withInboundMessagesPerSecond);
        limit(json, "inboundBytesPerSecond", count, Limits::withInboundBytesPerSecond);
        limit(json, "maxQueuedEvents", count, Limits::withMaxQueuedEvents);
        limit(json, "maxQueuedBytes", count, Limits::withMaxQueuedBytes);
        limit(json, "maxPendingWork", count, Limits::withMaxPendingWork);
        limit(json, "clientBytesPerSecond", Scalars::toLong, Limits::withClientBytesPerSecond);
        limit(json, "serverBytesPerSecond", Scalars::toLong, Limits::withServerBytesPerSecond);
    }

    private <T> void limit(Members json, String key, Function<JsonNode, T> reader, BiFunction<Limits, T, Limits> with) {
        json.ifPresent(key, value -> limits = with.apply(limits, reader.apply(value)));
    }

    private Authenticator readJwt(Members json) {
        Jwt named = Jwt.of(json.required("issuer", Scalars::toText), json.required("audience", Scalars::toText));
        Jwt jwt = json.flag("guests") ? named.withGuests() : named;
        List<Authenticator> logins = Stream.of(
                        json.optional("jwks", url -> jwt.jwks(URI.create(Scalars.toText(url)))),
                        json.optional(
                                "secretFile", name -> jwt.secret(secret(name).getBytes(UTF_8))))
                .flatMap(Optional::stream)
                .toList();
        json.expectNoMore();
        if (logins.size() != 1) {
            throw new FieldError("needs one source of keys; give it either \"jwks\" or \"secretFile\"");
        }
        return logins.get(0);
    }

    private void readHost(Members json) {
        hostSecret = json.optional("secretFile", this::secret).orElse(null);
        hostSubject = json.optional("subject", Scalars::toText).orElse(null);
        json.expectNoMore();
        if (hostSecret == null && hostSubject == null) {
            throw new FieldError("names nobody; give it \"secretFile\" or \"subject\"");
        } else if (hostSubject != null && login == null) {
            throw new FieldError("is that of a token, but there is no login; add \"jwt\"").inField("subject");
        }
    }

    /** Editors and echo add a line's end, and some a byte order mark, neither of which is part of the secret. */
    private String secret(JsonNode name) {
        privateFiles.add(path(name));
        return UserFile.read(path(name), in -> {
            try {
                return UTF_8.newDecoder()
                        .decode(ByteBuffer.wrap(in.readAllBytes()))
                        .toString()
                        .replaceFirst("^\uFEFF", "")
                        .strip();
            } catch (CharacterCodingException e) {
                throw new IllegalArgumentException("a secret is text; save it as UTF-8", e);
            }
        });
    }

    private Path dataFolder(JsonNode name) {
        saves = Location.ofFolder(path(name));
        return path(name);
    }

    private String database(JsonNode url) {
        saves = Location.ofUrl(Scalars.toText(url));
        return Scalars.toText(url);
    }

    private Path folder(JsonNode name) {
        if (!Files.isDirectory(path(name))) {
            throw Members.mismatch(name, "a folder, and " + path(name).toAbsolutePath() + " is not one");
        }
        return path(name);
    }

    private Path path(JsonNode name) {
        if (Scalars.toText(name).isBlank() || Scalars.toText(name).startsWith("jdbc:")) {
            throw new FieldError("must be a path; a database's URL goes in \"database\"");
        }
        return file.resolveSibling(Scalars.toText(name));
    }

    ReservedHost reservedHost(Map<String, String> environment) {
        String variable = environment.getOrDefault(ReservedHost.VARIABLE, "").strip();
        if (hostSecret != null && !variable.isEmpty()) {
            throw new Failure(
                    "both " + ReservedHost.VARIABLE + " and " + file + " give the host's secret", "keep one of them");
        }
        return new ReservedHost(variable.isEmpty() ? hostSecret : variable, hostSubject);
    }

    void applyTo(ServerBuilder server, ReservedHost host) {
        host.before(Optional.ofNullable(login)).ifPresent(server.limits(limits)::authenticator);
        for (var setting : settings) {
            try {
                setting.getValue().accept(server);
            } catch (IllegalArgumentException e) {
                throw new Failure(file + ": ." + setting.getKey() + " is not allowed: " + e.getMessage());
            }
        }
    }
}
