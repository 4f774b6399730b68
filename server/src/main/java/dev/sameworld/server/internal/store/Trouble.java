package dev.sameworld.server.internal.store;

import dev.sameworld.internal.save.BadSave;
import dev.sameworld.internal.save.StoreFailure;
import org.jspecify.annotations.Nullable;

/** What an SQL error comes to. */
enum Trouble {
    FULL("the disk is full"),
    UNREACHABLE("the database cannot be reached"),
    BUSY("the database is busy"),
    READ_ONLY("the database is read-only"),
    DISK("the disk cannot be read or written"),
    GONE("the save file is gone"),
    DAMAGED("the database is damaged"),
    OTHER("the database has failed");

    final String reason;

    Trouble(String reason) {
        this.reason = reason;
    }

    RuntimeException exception(@Nullable Throwable cause) {
        return this == DAMAGED ? new BadSave(reason, cause) : new StoreFailure(reason, cause);
    }
}
