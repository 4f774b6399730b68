package dev.sameworld.server.internal.page;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A static file, open for reading. */
public final class Page implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger("dev.sameworld");

    private final String name;
    private final long length;
    private final InputStream content;

    Page(String name, long length, InputStream content) {
        this.name = name;
        this.length = length;
        this.content = content;
    }

    public String contentType() {
        return ContentTypes.of(name);
    }

    public long length() {
        return length;
    }

    /** Blocks. */
    public void skip(long count) throws IOException {
        content.skipNBytes(count);
    }

    /** Blocks, and returns exactly this many bytes. */
    public byte[] read(int count) throws IOException {
        byte[] piece = new byte[count];
        if (content.readNBytes(piece, 0, count) < count) {
            throw new EOFException(name + " shrank while it was being read");
        }
        return piece;
    }

    @Override
    public void close() {
        try {
            content.close();
        } catch (IOException e) {
            LOG.debug("closing {} failed", name, e);
        }
    }
}
