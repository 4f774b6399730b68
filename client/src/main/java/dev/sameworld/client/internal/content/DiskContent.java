package dev.sameworld.client.internal.content;

import dev.sameworld.Bytes;
import dev.sameworld.Content;
import dev.sameworld.ContentPin;
import dev.sameworld.client.ContentCache;
import dev.sameworld.internal.content.Manifest;
import dev.sameworld.internal.content.MemoryContent;
import dev.sameworld.internal.content.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** A package whose files are on disk. Each read is checked against the manifest. */
public class DiskContent implements Content {
    private final ContentPin pin;
    private final Map<String, Long> sizes;
    private final Map<String, Manifest.Entry> entries = new HashMap<>();
    private final Function<Manifest.Entry, Path> locate;

    private DiskContent(ContentPin pin, Manifest manifest, Function<Manifest.Entry, Path> locate) {
        this.pin = pin;
        this.sizes = manifest.sizes();
        this.locate = locate;
        manifest.files().forEach(file -> entries.put(file.path(), file));
    }

    public static Content inRepository(Path root, String name, String version, String url) throws IOException {
        Path file = root.resolve(Manifest.address(name, version));
        byte[] json = Disk.readManifest(file);
        if (json == null) {
            throw new Hopeless(root + " has no " + name + " " + version, "add it with 'sameworld content pack'");
        }
        Manifest manifest;
        try {
            manifest = Manifest.parse(json, name, version);
        } catch (IllegalArgumentException e) {
            throw new Hopeless(file + " is not valid: " + e.getMessage(), "restore it from a copy");
        }
        for (Manifest.Entry entry : manifest.files()) {
            Path stored = root.resolve(entry.address());
            if (!Files.isRegularFile(stored) || Files.size(stored) != entry.size()) {
                throw damaged(entry, stored);
            }
        }
        ContentPin pin = new ContentPin(name, version, Manifest.hashOf(json), url);
        return new DiskContent(pin, manifest, entry -> root.resolve(entry.address()));
    }

    private static Hopeless damaged(Manifest.Entry entry, Path file) {
        return new Hopeless(
                Names.brief(entry.path()) + " is missing or damaged at " + file, "pack or fetch the package again");
    }

    @Override
    public ContentPin pin() {
        return pin;
    }

    @Override
    public Map<String, Long> files() {
        return sizes;
    }

    @Override
    public Bytes read(String path) {
        Manifest.Entry entry = entries.get(path);
        if (entry == null) {
            throw MemoryContent.noSuchFile(pin, path);
        }
        Path file = locate.apply(entry);
        try {
            byte[] bytes =
                    Files.isRegularFile(file) && Files.size(file) == entry.size() ? Files.readAllBytes(file) : null;
            if (bytes == null || !Manifest.hashOf(bytes).equals(entry.sha256())) {
                throw damaged(entry, file);
            }
            return Bytes.copyOf(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(Disk.describe(e), e);
        }
    }

    static final class InCache extends DiskContent implements ContentCache.Cached {
        private final Path folder;

        InCache(ContentPin pin, Manifest manifest, Path folder) {
            super(pin, manifest, entry -> DiskNames.resolve(folder, entry.path()));
            this.folder = folder;
        }

        @Override
        public Path folder() {
            return folder;
        }
    }
}
