package dev.sameworld.internal.simulation;

import java.util.Iterator;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Compresses a value with an earlier one as the dictionary. It needs native code, so a module of its own provides it. */
public interface DictionaryCodec {
    /** Null unless one is on the class path, and works on this platform. */
    static @Nullable DictionaryCodec installed() {
        return Installed.CODEC;
    }

    /** Any thread may call it. */
    byte[] compress(byte[] value, byte[] dictionary);

    /** Throws {@link Disconnected} if the bytes are damaged, were made with another dictionary, or pass the size. */
    byte[] decompress(byte[] compressed, byte[] dictionary, int maxBytes);

    final class Installed {
        private static final @Nullable DictionaryCodec CODEC = load();

        private Installed() {}

        private static @Nullable DictionaryCodec load() {
            try {
                Iterator<DictionaryCodec> found = ServiceLoader.load(
                                DictionaryCodec.class, DictionaryCodec.class.getClassLoader())
                        .iterator();
                return found.hasNext() ? found.next() : null;
            } catch (ServiceConfigurationError | LinkageError e) {
                LoggerFactory.getLogger("dev.sameworld")
                        .warn("zstd does not work here, so streaming uses field deltas alone: {}", e.toString());
                return null;
            }
        }
    }
}
