package dev.sameworld.server.internal.net;

import java.util.List;

/** Whom a port lets in, and whose word it takes for who they are. */
public record Entrance(Origins origins, List<AddressRange> trustedProxies, List<AddressRange> unlimited) {
    /** A game's port. Bots, tests and a proxy that is not yet trusted all come from this machine. */
    public static final Entrance GAME =
            new Entrance(Origins.SAME_HOST, List.of(), AddressRange.parseAll("127.0.0.0/8", "::1"));

    /** For a port that cannot be told of its proxies, and so cannot tell its clients apart. */
    public static final Entrance OPEN =
            new Entrance(Origins.of("*"), List.of(), AddressRange.parseAll("0.0.0.0/0", "::/0"));

    public Entrance withOrigins(String... patterns) {
        return new Entrance(Origins.of(patterns), trustedProxies, unlimited);
    }

    public Entrance withTrustedProxies(String... ranges) {
        return new Entrance(origins, AddressRange.parseAll(ranges), unlimited);
    }

    public Entrance withUnlimited(String... ranges) {
        return new Entrance(origins, trustedProxies, AddressRange.parseAll(ranges));
    }
}
