package dev.sameworld.client.internal.content;

import dev.sameworld.ContentPin;
import dev.sameworld.client.ContentCache;
import dev.sameworld.internal.content.Manifest;
import dev.sameworld.internal.content.Names;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Makes one package whole in a cache. A file takes its name only after its hash has been checked. */
public final class Fetch {
    private final Path cache;
    private final ContentPin pin;
    private final long maxBytes;
    private final Duration patience;
    private final Remote remote;
    private final Meter meter;

    public Fetch(
            Path cache, ContentPin pin, long maxBytes, Duration patience, Consumer<ContentCache.Progress> onProgress) {
        Names.checkPackage(pin.name(), pin.version());
        this.cache = cache.toAbsolutePath();
        this.pin = pin;
        this.maxBytes = maxBytes;
        this.patience = patience;
        this.remote = new Remote(pin.url());
        this.meter = new Meter(onProgress);
    }

    public ContentCache.Cached run() throws IOException {
        try {
            byte[] json = new ManifestFetch(cache, pin, remote, new Patience(patience), meter).run();
            Manifest manifest = check(json);
            ContentPin found = new ContentPin(pin.name(), pin.version(), Manifest.hashOf(json), pin.url());
            Shelf shelf = Shelf.of(cache, pin.name(), pin.version(), found.sha256());
            meter.expect(manifest.totalBytes());
            try (FolderLock lock = FolderLock.take(shelf.folder(), this::reportWaiting)) {
                meter.moving(this);
                shelf.prepare(manifest, json);
                fill(shelf, manifest);
                Disk.deleteTree(shelf.parts());
            }
            return new DiskContent.InCache(found, manifest, shelf.files());
        } catch (Hopeless | InterruptedIOException explained) {
            throw explained;
        } catch (IOException e) {
            Disk.stopIfInterrupted();
            throw new Hopeless("cannot use the cache: " + Disk.describe(e), "mend that, or choose another folder");
        }
    }

    private void reportWaiting() {
        meter.blocked(this, "waiting for another download of this package");
        meter.report();
    }

    private Manifest check(byte[] json) throws Hopeless {
        String label = pin.name() + " " + pin.version();
        Manifest manifest;
        try {
            manifest = Manifest.parse(json, pin.name(), pin.version());
        } catch (IllegalArgumentException e) {
            throw new Hopeless(
                    "the manifest of " + label + " at " + remote + " is not valid: " + e.getMessage(),
                    "serve it as 'sameworld content pack' wrote it");
        }
        if (manifest.totalBytes() > maxBytes) {
            throw new Hopeless(
                    label + " has " + manifest.totalBytes() + " bytes, and the limit is " + maxBytes,
                    "raise the limit if you trust the package");
        }
        return manifest;
    }

    private void fill(Shelf shelf, Manifest manifest) throws IOException {
        List<Shelf> neighbours = Shelf.ofPackage(cache, pin.name());
        Map<String, List<Manifest.Entry>> byHash = new LinkedHashMap<>();
        manifest.files()
                .forEach(file -> byHash.computeIfAbsent(file.sha256(), any -> new ArrayList<>())
                        .add(file));
        List<Crew.Job> jobs = new ArrayList<>();
        for (List<Manifest.Entry> twins : byHash.values()) {
            jobs.add(() -> {
                for (Manifest.Entry file : twins) {
                    obtain(shelf, file, shelf.file(twins.get(0)), neighbours);
                }
            });
        }
        Crew.run(jobs, meter::report);
    }

    /** The same bytes may be here already, under another name or in another version. */
    private void obtain(Shelf shelf, Manifest.Entry file, Path twin, List<Shelf> neighbours) throws IOException {
        Path target = shelf.file(file);
        if (Disk.holds(target, file)) {
            meter.add(file.size());
            return;
        }
        Files.deleteIfExists(target);
        List<Path> copies = new ArrayList<>(List.of(twin));
        neighbours.forEach(other -> copies.add(other.file(file)));
        for (Path copy : copies) {
            if (Disk.holds(copy, file)) {
                Files.copy(copy, shelf.part(file), StandardCopyOption.REPLACE_EXISTING);
                break;
            }
        }
        new Download(remote, file, shelf.part(file), new Patience(patience), meter).run();
        Disk.rename(shelf.part(file), target);
    }
}
