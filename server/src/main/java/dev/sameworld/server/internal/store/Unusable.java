package dev.sameworld.server.internal.store;

import dev.sameworld.internal.room.PlainText;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Why a store cannot be opened or copied, in one line for whoever runs it. */
final class Unusable extends UncheckedIOException {
    Unusable(String cause, String cure) {
        this(cause, cure, null);
    }

    Unusable(String cause, String cure, @Nullable Throwable detail) {
        super(PlainText.escape(cause + "; " + cure), new IOException(cause, detail));
    }

    static String firstLine(Throwable failure) {
        return String.valueOf(failure.getMessage())
                .lines()
                .findFirst()
                .orElse("")
                .replaceAll("\\.$", "");
    }
}
