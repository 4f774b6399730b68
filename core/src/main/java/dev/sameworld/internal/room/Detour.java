package dev.sameworld.internal.room;

/** A longer way round for one connection's messages. Each way keeps its order, and no delivery comes from inside these calls. */
public interface Detour {
    void toClient(int bytes, Runnable deliver);

    void fromClient(int bytes, Runnable deliver);

    /** The connection is ending, so nothing is to be held back any more. */
    void hurry();
}
