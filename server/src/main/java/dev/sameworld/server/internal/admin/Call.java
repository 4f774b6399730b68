package dev.sameworld.server.internal.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sameworld.Player;
import dev.sameworld.internal.room.Directory;
import dev.sameworld.internal.room.Room;
import dev.sameworld.internal.room.RoomControls;
import dev.sameworld.internal.room.RoomWindow;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.server.internal.json.JsonText;
import dev.sameworld.server.internal.json.Members;
import dev.sameworld.server.internal.json.Scalars;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One request to the API. It is handled on a thread that may wait. */
record Call(Directory directory, Map<String, String> path, Map<String, List<String>> query, String bodyText) {
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    String part(String name) {
        return requireNonNull(path.get(name));
    }

    Room room() {
        return directory
                .find(part("game"), part("room"))
                .orElseThrow(
                        () -> new NoSuchElementException("no room " + part("game") + "/" + part("room") + " is open"));
    }

    RoomWindow window() {
        return new RoomWindow(room());
    }

    RoomControls controls() {
        return new RoomControls(room());
    }

    Player player() {
        return new Player(id("a player", part("player")));
    }

    static long id(String of, String digits) {
        if (!digits.matches("[0-9]{1,16}") || Long.parseLong(digits) > Protocol.MAX_SAFE_INTEGER) {
            throw new IllegalArgumentException("'" + digits + "' is not the id of " + of);
        }
        return Long.parseLong(digits);
    }

    Optional<String> parameter(String name) {
        return query.getOrDefault(name, List.of()).stream().findFirst();
    }

    /** No body is an empty object. */
    JsonNode json() {
        try {
            return JsonText.parse(new ByteArrayInputStream((bodyText.isBlank() ? "{}" : bodyText).getBytes(UTF_8)));
        } catch (IllegalArgumentException | IOException e) {
            throw new IllegalArgumentException("the body is not JSON: " + e.getMessage(), e);
        }
    }

    /** A member that the reader does not ask for is an error. */
    <T> T body(Function<Members, T> reader) {
        try {
            return Members.read(json(), reader);
        } catch (FieldError e) {
            throw e.in("body");
        }
    }

    static Function<JsonNode, Long> between(long least, long most) {
        return json -> {
            long number = Scalars.toLong(json);
            if (number < least || number > most) {
                throw Members.mismatch(json, "from " + least + " to " + most);
            }
            return number;
        };
    }

    /** The body's reason, which players are shown. */
    static String reason(Members body, String usual) {
        return body.optional("reason", Scalars::toText)
                .filter(text -> !text.isBlank())
                .map(Protocol::shorten)
                .orElse(usual);
    }

    /** Throws what the room's work threw. What a game's own code threw is told as it is, since an operator may read the log too. */
    static <T extends @Nullable Object> T await(CompletableFuture<T> answer) {
        try {
            return answer.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw Objects.requireNonNullElse(
                    ApiError.explaining(cause),
                    new ApiError(HttpResponseStatus.INTERNAL_SERVER_ERROR, "the game failed: " + cause));
        } catch (TimeoutException e) {
            throw new ApiError(
                    HttpResponseStatus.GATEWAY_TIMEOUT,
                    "the room has not answered in " + PATIENCE.toSeconds() + " s, and may still do what was asked");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ApiError(HttpResponseStatus.SERVICE_UNAVAILABLE, "the server has stopped");
        }
    }
}
