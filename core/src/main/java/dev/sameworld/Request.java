package dev.sameworld;

/** Marks a command whose sender gets a value of type {@code R}, or {@code Void} for a bare yes or no. */
@SuppressWarnings({"unused", "UnusedTypeParameter"})
public interface Request<R> {}
