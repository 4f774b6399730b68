package dev.sameworld.client.internal.content;

import dev.sameworld.internal.content.Manifest;
import dev.sameworld.internal.content.Names;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** Fills one partial file until it matches its hash, going on from whatever it holds. */
final class Download {
    private static final int MAX_BAD_COPIES = 3;

    private final Remote remote;
    private final Manifest.Entry entry;
    private final Path part;
    private final Patience patience;
    private final Meter meter;
    private long heldBytes;
    private long mostBytes;

    Download(Remote remote, Manifest.Entry entry, Path part, Patience patience, Meter meter) {
        this.remote = remote;
        this.entry = entry;
        this.part = part;
        this.patience = patience;
        this.meter = meter;
    }

    void run() throws IOException {
        for (int copy = 0; copy < MAX_BAD_COPIES; copy++) {
            if (fill() && Disk.holds(part, entry)) {
                return;
            }
            Files.delete(part);
            hold(0);
        }
        throw new Hopeless(
                Names.brief(entry.path()) + " from " + remote + " does not match its size and SHA-256",
                "the server's copy is damaged, so pack or upload it again");
    }

    /** Returns false if the server's file has another size. */
    private boolean fill() throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(part.toFile(), "rw")) {
            hold(Math.min(file.length(), entry.size()));
            while (heldBytes < entry.size()) {
                try {
                    return receive(file);
                } catch (Setback setback) {
                    patience.waitAfter(setback, () -> meter.blocked(this, setback.getMessage() + "; trying again"));
                }
            }
            return true;
        } finally {
            meter.moving(this);
        }
    }

    private boolean receive(RandomAccessFile file) throws IOException {
        try (Remote.Body body = remote.get(entry.address(), heldBytes, "file " + Names.brief(entry.path()))) {
            hold(body.offset());
            file.setLength(heldBytes);
            file.seek(heldBytes);
            byte[] buffer = new byte[Disk.BUFFER_BYTES];
            for (int count; (count = body.read(buffer)) >= 0; ) {
                if (count > entry.size() - heldBytes) {
                    return false;
                }
                file.write(buffer, 0, count);
                hold(heldBytes + count);
                meter.moving(this);
            }
            if (heldBytes < entry.size() && !body.knownToBeWhole()) {
                throw new Setback(remote + " sent only a part of " + Names.brief(entry.path()));
            }
            return heldBytes == entry.size();
        }
    }

    /** Only a new furthest point counts as progress, or a server that ignores ranges and cuts early would be tried for ever. */
    private void hold(long bytes) {
        meter.add(bytes - heldBytes);
        heldBytes = bytes;
        if (bytes > mostBytes) {
            mostBytes = bytes;
            patience.renew();
        }
    }
}
