package dev.sameworld.server.internal.page;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A tree of static files. */
interface Source {
    /** Blocks. The name is plain names joined by slashes. Returns null, or throws, if it is not a file's. */
    @Nullable
    Page open(String name) throws IOException;

    /** Empty for files in a jar. */
    Optional<Path> onDisk();
}
