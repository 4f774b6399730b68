package dev.sameworld.server.internal.net;

import dev.sameworld.Disconnected;
import dev.sameworld.Limits;
import dev.sameworld.internal.wire.Bounds;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Keeps one address from taking what all clients share. Any thread may use it. */
final class AddressLimits {
    /** For each rate. An address that is forgotten has only been let off early. */
    private static final int MAX_REMEMBERED = 32_768;

    private static final long MINUTE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final List<AddressRange> unlimited;
    private final LongSupplier clock;
    private final int maxConnections;
    private final Rate joins;
    private final Rate newRooms;
    private final Rate wrongCodes;

    /** Only addresses with a socket open, so {@code maxConnections} bounds it. */
    private final Map<AddressRange, Integer> connections = new HashMap<>();

    AddressLimits(Limits limits, List<AddressRange> unlimited, LongSupplier nanoClock) {
        this.unlimited = unlimited;
        this.clock = nanoClock;
        this.maxConnections = limits.maxConnectionsPerAddress();
        this.joins = new Rate(limits.joinsPerAddressPerMinute(), "joins", "joinsPerAddressPerMinute");
        this.newRooms = new Rate(limits.newRoomsPerAddressPerMinute(), "new rooms", "newRoomsPerAddressPerMinute");
        this.wrongCodes =
                new Rate(limits.wrongCodesPerAddressPerMinute(), "wrong codes", "wrongCodesPerAddressPerMinute");
    }

    /** Returns false if the address has its share. If not, call {@link #disconnect} when the socket closes. */
    synchronized boolean connect(InetAddress address) {
        if (AddressRange.anyContains(unlimited, address)) {
            return true;
        }
        AddressRange subscriber = AddressRange.subscriber(address);
        int open = connections.getOrDefault(subscriber, 0);
        if (open < maxConnections) {
            connections.put(subscriber, open + 1);
        }
        return open < maxConnections;
    }

    synchronized void disconnect(InetAddress address) {
        if (!AddressRange.anyContains(unlimited, address)) {
            connections.computeIfPresent(
                    AddressRange.subscriber(address), (subscriber, open) -> open == 1 ? null : open - 1);
        }
    }

    void countJoin(InetAddress address) {
        joins.count(address);
    }

    void countNewRoom(InetAddress address) {
        newRooms.count(address);
    }

    /** No address is let off, or a proxy that nobody remembered to trust would let anyone guess without end. */
    void countCode(InetAddress address, boolean right) {
        wrongCodes.check(address, !right);
    }

    Disconnected tooManyConnections() {
        return tooMany("connections", Bounds.cite("maxConnectionsPerAddress", maxConnections));
    }

    private static Disconnected tooMany(String what, String setting) {
        return new Disconnected(
                Disconnected.Reason.ADDRESS_LIMIT,
                "too many " + what + " from your network; try again in a minute" + setting);
    }

    /** So many a minute, all of which may come at once. */
    private final class Rate {
        private final long costNanos;
        private final String what;
        private final String setting;

        /** When each address will have its whole allowance again, least recently heard first. */
        private final Map<AddressRange, Long> clearAtNanos = new LinkedHashMap<>(16, 0.75f, true);

        Rate(int perMinute, String what, String setting) {
            this.setting = Bounds.cite(setting, perMinute);
            this.costNanos = MINUTE_NANOS / perMinute;
            this.what = what;
        }

        void count(InetAddress address) {
            if (!AddressRange.anyContains(unlimited, address)) {
                check(address, true);
            }
        }

        /** Throws if the address has none left, whether or not this one is to count. */
        synchronized void check(InetAddress address, boolean counts) {
            AddressRange subscriber = AddressRange.subscriber(address);
            long now = clock.getAsLong();
            long owed = Math.max(0, clearAtNanos.getOrDefault(subscriber, now) - now) + costNanos;
            if (owed > MINUTE_NANOS) {
                throw tooMany(what, setting);
            } else if (!counts) {
                return;
            }
            clearAtNanos.put(subscriber, now + owed);
            if (clearAtNanos.size() > MAX_REMEMBERED) {
                clearAtNanos.remove(clearAtNanos.keySet().iterator().next());
            }
        }
    }
}
