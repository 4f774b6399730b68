package dev.sameworld.server.internal.net;

import dev.sameworld.Disconnected;
import dev.sameworld.server.internal.tls.Certificate;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Whom a port lets in, whose word it takes for who they are, and what it shows them. */
public record Entrance(
        Origins origins,
        List<AddressRange> trustedProxies,
        List<AddressRange> unlimited,
        @Nullable Certificate certificate,
        Disconnected.Reason whenFull) {
    /** A game's port. Bots, tests and a proxy that is not yet trusted all come from this machine. */
    public static final Entrance GAME = new Entrance(
            Origins.SAME_HOST, List.of(), AddressRange.parseAll("127.0.0.0/8", "::1"), null, Disconnected.Reason.FULL);

    /** For a port that cannot be told of its proxies, and so cannot tell its clients apart. */
    public static final Entrance OPEN = new Entrance(
            Origins.of("*"), List.of(), AddressRange.parseAll("0.0.0.0/0", "::/0"), null, Disconnected.Reason.FULL);

    /** Null for no TLS. */
    public Entrance withCertificate(@Nullable Certificate shown) {
        return new Entrance(origins, trustedProxies, unlimited, shown, whenFull);
    }

    public Entrance withOrigins(String... patterns) {
        return new Entrance(Origins.of(patterns), trustedProxies, unlimited, certificate, whenFull);
    }

    /** For a node of a cluster. A client gives up on a server that is full, but here its room may be on another. */
    public Entrance withNodes(Supplier<List<String>> urls) {
        return new Entrance(
                origins.withNodes(urls), trustedProxies, unlimited, certificate, Disconnected.Reason.UNAVAILABLE);
    }

    public Entrance withTrustedProxies(String... ranges) {
        return new Entrance(origins, AddressRange.parseAll(ranges), unlimited, certificate, whenFull);
    }

    public Entrance withUnlimited(String... ranges) {
        return new Entrance(origins, trustedProxies, AddressRange.parseAll(ranges), certificate, whenFull);
    }
}
