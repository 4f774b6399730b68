package dev.sameworld.server.internal.page;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Files on disk. A link is followed only to a file that could be asked for under its own name. */
record Folder(Path root) implements Source {
    @Override
    public @Nullable Page open(String name) throws IOException {
        // Resolved each time, as a deployment may point the root itself at a new release.
        Path realRoot = root.toRealPath();
        Path file = realRoot.resolve(name).toRealPath();
        if (!file.startsWith(realRoot) || !Files.isRegularFile(file)) {
            return null;
        }
        for (Path part : realRoot.relativize(file)) {
            if (part.toString().startsWith(".")) {
                return null;
            }
        }
        return new Page(name, Files.size(file), Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS));
    }

    @Override
    public Optional<Path> onDisk() {
        return Optional.of(root);
    }
}
