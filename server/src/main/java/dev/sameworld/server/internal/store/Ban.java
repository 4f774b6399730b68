package dev.sameworld.server.internal.store;

/**
 * Someone who may not play on the servers of a store.
 *
 * @param subject an identity, or {@code address:} and an IP address or range
 * @param untilMillis 0 if it never ends
 */
public record Ban(String subject, String reason, long sinceMillis, long untilMillis) {
    public boolean holdsAt(long nowMillis) {
        return untilMillis == 0 || nowMillis < untilMillis;
    }
}
