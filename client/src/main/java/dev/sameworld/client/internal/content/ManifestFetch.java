package dev.sameworld.client.internal.content;

import dev.sameworld.ContentPin;
import dev.sameworld.internal.content.Manifest;
import dev.sameworld.internal.content.Names;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gets a package's manifest: from the cache if its hash is known, and otherwise from the server. */
record ManifestFetch(Path cache, ContentPin pin, Remote remote, Patience patience, Meter meter) {
    byte[] run() throws IOException {
        if (pin.sha256().isEmpty()) {
            // Only the server can say which files it means, so the cache's word is for when that is away.
            List<Shelf> shelves = Shelf.ofVersion(cache, pin.name(), pin.version());
            return download(shelves.size() == 1 ? shelves.get(0).manifest() : null);
        }
        String sha256 = Names.checkSha256(pin.sha256());
        byte[] json = Shelf.of(cache, pin.name(), pin.version(), sha256).manifest();
        if (json == null || !Manifest.hashOf(json).equals(sha256)) {
            json = download(null);
        }
        if (!Manifest.hashOf(json).equals(sha256)) {
            throw new Hopeless(
                    "the manifest of " + label() + " at " + remote + " is not the one that is pinned",
                    "serve the repository that the game uses, byte for byte");
        }
        return json;
    }

    private String label() {
        return pin.name() + " " + pin.version();
    }

    private byte[] download(byte @Nullable [] ifUnreachable) throws IOException {
        while (true) {
            try {
                return receive();
            } catch (Setback setback) {
                if (ifUnreachable != null) {
                    return ifUnreachable;
                }
                patience.waitAfter(setback, () -> {
                    meter.blocked(this, setback.getMessage() + "; trying again");
                    meter.report();
                });
            } finally {
                meter.moving(this);
            }
        }
    }

    private byte[] receive() throws IOException {
        try (Remote.Body body = remote.get(Manifest.address(pin.name(), pin.version()), 0, "package " + label())) {
            ByteArrayOutputStream json = new ByteArrayOutputStream();
            byte[] buffer = new byte[Disk.BUFFER_BYTES];
            for (int count; (count = body.read(buffer)) >= 0; ) {
                if (json.size() + count > Manifest.MAX_BYTES) {
                    throw new Hopeless(
                            "the manifest of " + label() + " is over " + Manifest.MAX_BYTES + " bytes long",
                            "check that " + remote + " is a repository");
                }
                json.write(buffer, 0, count);
            }
            return json.toByteArray();
        }
    }
}
