package dev.sameworld;

/** What a deterministic system touches, and how often it runs. Each component named here becomes a simulated one. */
public interface SystemOptions {
    SystemOptions reads(Class<?>... components);

    /** It may read these too. */
    SystemOptions writes(Class<?>... components);

    /** The default is every step. */
    SystemOptions every(int steps);
}
