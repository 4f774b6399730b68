package dev.sameworld.server.internal.page;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A tree of static files. */
interface Source {
    /** Blocks. The name is plain names joined by slashes. Returns null, or throws, if it is not a file's. */
    @Nullable
    Page open(String name) throws IOException;
}
