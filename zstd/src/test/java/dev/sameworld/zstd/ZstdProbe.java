package dev.sameworld.zstd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.internal.simulation.DictionaryCodec;

/** Run with the engine on the module path, so it is in a package that no module has. */
public final class ZstdProbe {
    private ZstdProbe() {}

    public static void main(String[] args) {
        DictionaryCodec codec = DictionaryCodec.installed();
        byte[] base = "all aboard".getBytes(UTF_8);
        System.out.println(codec.getClass().getModule() + ": "
                + new String(codec.decompress(codec.compress(base, base), base, 100), UTF_8));
    }
}
