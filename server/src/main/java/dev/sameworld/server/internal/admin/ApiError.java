package dev.sameworld.server.internal.admin;

import dev.sameworld.Disconnected;
import dev.sameworld.Refusal;
import dev.sameworld.UnknownOutcome;
import dev.sameworld.internal.save.StoreFailure;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.UncheckedIOException;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Ends a request with a status, and one line that says why. */
final class ApiError extends RuntimeException {
    final transient HttpResponseStatus status;

    ApiError(HttpResponseStatus status, String why) {
        super(why, null, false, false);
        this.status = status;
    }

    /** Null for what can only be a fault of the server's own. */
    static @Nullable ApiError explaining(Throwable failure) {
        HttpResponseStatus status;
        if (failure instanceof ApiError known) {
            return known;
        } else if (failure instanceof IllegalArgumentException) {
            status = HttpResponseStatus.BAD_REQUEST;
        } else if (failure instanceof NoSuchElementException) {
            status = HttpResponseStatus.NOT_FOUND;
        } else if (failure instanceof Refusal refusal) {
            status = refusal.kind() == Refusal.Kind.BUSY
                    ? HttpResponseStatus.SERVICE_UNAVAILABLE
                    : HttpResponseStatus.CONFLICT;
        } else if (failure instanceof Disconnected
                || failure instanceof UnknownOutcome
                || failure instanceof StoreFailure
                || failure instanceof UncheckedIOException) {
            status = HttpResponseStatus.SERVICE_UNAVAILABLE;
        } else {
            return null;
        }
        return new ApiError(status, String.valueOf(failure.getMessage()));
    }
}
