package dev.sameworld.fuzz;

import java.util.List;

/** One parser, with all that works on what it has read. */
public interface Target {
    /** Valid inputs, made afresh so that they follow the formats. */
    List<byte[]> seeds();

    /** Returns whether the input was accepted. It catches the parser's typed error and no other, so whatever it throws is a fault. */
    boolean run(byte[] input) throws Exception;

    /** What any input may allocate, before the share for its length. */
    default long baseBytes() {
        return 1 << 20;
    }

    /** Whether a run plays a game. Jazzer then follows only coverage, as watching every comparison would take most of the time. */
    default boolean plays() {
        return false;
    }

    /** Whether an error in the log, given as its class and message, is this parser's typed one. */
    default boolean mayLog(String error) {
        return false;
    }
}
