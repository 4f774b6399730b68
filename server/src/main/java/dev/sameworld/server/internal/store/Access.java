package dev.sameworld.server.internal.store;

/** What a store is opened for. */
public enum Access {
    /** The store must exist, and nothing is written. */
    READ,
    /** The store is made if it is missing. A server may be running on it. */
    WRITE,
    /** As {@link #WRITE}, and no other server may use the same SQLite file. */
    SERVE
}
