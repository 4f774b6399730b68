package dev.sameworld.client.internal.content;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps other threads and processes out of a folder. The system lets go of it if the process dies. */
final class FolderLock implements Closeable {
    private static final long POLL_MILLIS = 50;

    /** The system's lock is the whole process's, and closing any channel to its file would release it. */
    private static final Set<Path> HELD_HERE = Collections.newSetFromMap(new ConcurrentHashMap<>());

    private final Path file;
    private @Nullable FileChannel channel;

    private FolderLock(Path file) {
        this.file = file;
    }

    /** Makes the folder if need be, and waits for as long as another has it. */
    static FolderLock take(Path folder, Runnable whileWaiting) throws IOException {
        Path file = (Files.isDirectory(folder) ? folder : Files.createDirectories(folder))
                .toRealPath()
                .resolve(".lock");
        while (!HELD_HERE.add(file)) {
            pause(whileWaiting);
        }
        FolderLock lock = new FolderLock(file);
        try {
            FileChannel opened = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            lock.channel = opened;
            while (opened.tryLock() == null) {
                pause(whileWaiting);
            }
            return lock;
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    private static void pause(Runnable whileWaiting) throws InterruptedIOException {
        whileWaiting.run();
        Patience.sleep(POLL_MILLIS);
    }

    @Override
    public void close() throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            HELD_HERE.remove(file);
        }
    }
}
