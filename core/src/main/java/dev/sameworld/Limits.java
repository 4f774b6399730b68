package dev.sameworld;

import dev.sameworld.internal.wire.Protocol;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * A server's bounds on what its peers can make it hold or do. Start from {@link #DEFAULT}; each {@code with} method
 * returns a copy. docs/limits.md gives each default, and what happens past it.
 */
public final class Limits implements Cloneable {
    public static final Limits DEFAULT = new Limits();

    private int maxConnections = 10_000;
    private int maxRooms = 10_000;
    private int maxHeapPercent = 85;
    private int maxBufferedPercent = 20;
    private int maxConnectionsPerAddress = 2500;
    private int joinsPerAddressPerMinute = 30_000;
    private int newRoomsPerAddressPerMinute = 1000;
    private int wrongCodesPerAddressPerMinute = 10;
    private Duration handshakeTimeout = Duration.ofSeconds(10);
    private Duration idleTimeout = Duration.ofSeconds(15);
    private int maxCommandBytes = 2 << 20;
    private int maxPendingCommands = 128;
    private int maxEditEntities = 100_000;
    private int inboundMessagesPerSecond = 500;
    private int inboundBytesPerSecond = 1 << 20;
    private int maxQueuedEvents = 4096;
    private int maxQueuedBytes = 8 << 20;
    private int maxPendingWork = 1024;
    private long clientBytesPerSecond = 1 << 20;
    private long serverBytesPerSecond = Long.MAX_VALUE;

    private Limits() {}

    public int maxConnections() {
        return maxConnections;
    }

    public Limits withMaxConnections(int count) {
        return with("maxConnections", count, copy -> copy.maxConnections = count);
    }

    public int maxRooms() {
        return maxRooms;
    }

    public Limits withMaxRooms(int count) {
        return with("maxRooms", count, copy -> copy.maxRooms = count);
    }

    public int maxHeapPercent() {
        return maxHeapPercent;
    }

    /**
     * Of the part of the heap that holds long-lived objects. Past it, clients can add no connection, player, room or entity. 100
     * turns the check off.
     */
    public Limits withMaxHeapPercent(int percent) {
        return withPercent("maxHeapPercent", percent, copy -> copy.maxHeapPercent = percent);
    }

    public int maxBufferedPercent() {
        return maxBufferedPercent;
    }

    /** Of the largest heap, for all that is on its way to and from all clients. Past it, whoever holds the most is dropped. */
    public Limits withMaxBufferedPercent(int percent) {
        return withPercent("maxBufferedPercent", percent, copy -> copy.maxBufferedPercent = percent);
    }

    public int maxConnectionsPerAddress() {
        return maxConnectionsPerAddress;
    }

    public Limits withMaxConnectionsPerAddress(int count) {
        return with("maxConnectionsPerAddress", count, copy -> copy.maxConnectionsPerAddress = count);
    }

    public int joinsPerAddressPerMinute() {
        return joinsPerAddressPerMinute;
    }

    public Limits withJoinsPerAddressPerMinute(int count) {
        return with("joinsPerAddressPerMinute", count, copy -> copy.joinsPerAddressPerMinute = count);
    }

    public int newRoomsPerAddressPerMinute() {
        return newRoomsPerAddressPerMinute;
    }

    public Limits withNewRoomsPerAddressPerMinute(int count) {
        return with("newRoomsPerAddressPerMinute", count, copy -> copy.newRoomsPerAddressPerMinute = count);
    }

    public int wrongCodesPerAddressPerMinute() {
        return wrongCodesPerAddressPerMinute;
    }

    public Limits withWrongCodesPerAddressPerMinute(int count) {
        return with("wrongCodesPerAddressPerMinute", count, copy -> copy.wrongCodesPerAddressPerMinute = count);
    }

    public Duration handshakeTimeout() {
        return handshakeTimeout;
    }

    public Limits withHandshakeTimeout(Duration timeout) {
        return with("handshakeTimeout", timeout.toMillis(), copy -> copy.handshakeTimeout = timeout);
    }

    public Duration idleTimeout() {
        return idleTimeout;
    }

    public Limits withIdleTimeout(Duration timeout) {
        return with("idleTimeout", timeout.toMillis(), copy -> copy.idleTimeout = timeout);
    }

    public int maxCommandBytes() {
        return maxCommandBytes;
    }

    public Limits withMaxCommandBytes(int bytes) {
        return with("maxCommandBytes", bytes, copy -> copy.maxCommandBytes = bytes);
    }

    public int maxPendingCommands() {
        return maxPendingCommands;
    }

    public Limits withMaxPendingCommands(int count) {
        if (count > Protocol.MAX_PENDING_COMMANDS) {
            throw new IllegalArgumentException("maxPendingCommands is at most " + Protocol.MAX_PENDING_COMMANDS);
        }
        return with("maxPendingCommands", count, copy -> copy.maxPendingCommands = count);
    }

    public int maxEditEntities() {
        return maxEditEntities;
    }

    public Limits withMaxEditEntities(int count) {
        if (count > Protocol.MAX_EDIT_ENTITIES) {
            throw new IllegalArgumentException("maxEditEntities is at most " + Protocol.MAX_EDIT_ENTITIES);
        }
        return with("maxEditEntities", count, copy -> copy.maxEditEntities = count);
    }

    public int inboundMessagesPerSecond() {
        return inboundMessagesPerSecond;
    }

    public Limits withInboundMessagesPerSecond(int count) {
        return with("inboundMessagesPerSecond", count, copy -> copy.inboundMessagesPerSecond = count);
    }

    public int inboundBytesPerSecond() {
        return inboundBytesPerSecond;
    }

    public Limits withInboundBytesPerSecond(int bytes) {
        return with("inboundBytesPerSecond", bytes, copy -> copy.inboundBytesPerSecond = bytes);
    }

    public int maxQueuedEvents() {
        return maxQueuedEvents;
    }

    public Limits withMaxQueuedEvents(int count) {
        return with("maxQueuedEvents", count, copy -> copy.maxQueuedEvents = count);
    }

    public int maxQueuedBytes() {
        return maxQueuedBytes;
    }

    public Limits withMaxQueuedBytes(int bytes) {
        return with("maxQueuedBytes", bytes, copy -> copy.maxQueuedBytes = bytes);
    }

    public int maxPendingWork() {
        return maxPendingWork;
    }

    public Limits withMaxPendingWork(int count) {
        return with("maxPendingWork", count, copy -> copy.maxPendingWork = count);
    }

    public long clientBytesPerSecond() {
        return clientBytesPerSecond;
    }

    public Limits withClientBytesPerSecond(long bytes) {
        return with("clientBytesPerSecond", bytes, copy -> copy.clientBytesPerSecond = bytes);
    }

    public long serverBytesPerSecond() {
        return serverBytesPerSecond;
    }

    public Limits withServerBytesPerSecond(long bytes) {
        return with("serverBytesPerSecond", bytes, copy -> copy.serverBytesPerSecond = bytes);
    }

    private Limits withPercent(String name, int percent, Consumer<Limits> change) {
        if (percent > 100) {
            throw new IllegalArgumentException(name + " is at most 100, not " + percent);
        }
        return with(name, percent, change);
    }

    private Limits with(String name, long value, Consumer<Limits> change) {
        if (value <= 0) {
            throw new IllegalArgumentException(name + " must be above 0, not " + value);
        }
        try {
            Limits copy = (Limits) super.clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
