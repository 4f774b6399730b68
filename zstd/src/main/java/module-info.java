/** Streams a simulation's large values as zstd deltas. It has no API: the engine uses it if it is there. */
module dev.sameworld.zstd {
    requires com.github.luben.zstd_jni;
    requires dev.sameworld.core;

    provides dev.sameworld.internal.simulation.DictionaryCodec with
            dev.sameworld.zstd.internal.ZstdCodec;
}
