package dev.sameworld.server.internal.net;

import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The sites whose pages may use a server: its own host on any port, and those that are listed. */
public final class Origins {
    private static final Pattern LISTED =
            Pattern.compile("([a-z][a-z0-9+.-]*://)(\\*\\.)?([\\w.-]+|\\[[0-9a-f:.]+])(:\\d{1,5}|:\\*)?/?");
    private static final Pattern HOST = Pattern.compile("(?:[^/]*://)?(\\[[^]]*]|[^:/]+)(:\\d*)?");

    static final Origins SAME_HOST = of();

    private final List<Pattern> listed;

    private final Supplier<List<String>> nodes;

    private Origins(List<Pattern> listed, Supplier<List<String>> nodes) {
        this.nodes = nodes;
        this.listed = listed;
    }

    static Origins of(String... patterns) {
        return new Origins(Arrays.stream(patterns).map(Origins::compile).toList(), List::of);
    }

    /** A page from one node of a cluster may be sent to any other. */
    Origins withNodes(Supplier<List<String>> urls) {
        return new Origins(listed, urls);
    }

    private static Pattern compile(String given) {
        String text = given.strip().toLowerCase(Locale.ROOT);
        if (text.equals("*") || text.equals("null")) {
            return Pattern.compile(text.replace("*", ".*"));
        }
        Matcher parts = LISTED.matcher(text);
        if (!parts.matches() || text.matches("wss?:.*")) {
            throw new IllegalArgumentException("an origin is a page's scheme and host, in ASCII and with no path,"
                    + " such as https://example.com, https://*.example.com or http://localhost:*");
        }
        String scheme = parts.group(1);
        String port = parts.group(4) == null ? "" : parts.group(4);
        // A browser leaves out its scheme's own port.
        boolean usual = List.of("http://:80", "https://:443").contains(scheme + port);
        return Pattern.compile(Pattern.quote(scheme)
                + (parts.group(2) == null ? "" : "[\\w.-]+\\.")
                + Pattern.quote(parts.group(3))
                + (port.equals(":*") ? "(:\\d+)?" : usual ? "" : port));
    }

    /** The host is the one by which the client reached the server, with or without a port. */
    boolean allow(String origin, String host) {
        String site = origin.toLowerCase(Locale.ROOT);
        return (site.matches("https?://.+") && isOwn(name(site), host))
                || listed.stream().anyMatch(pattern -> pattern.matcher(site).matches());
    }

    private boolean isOwn(String name, String host) {
        return Stream.concat(Stream.of(host), nodes.get().stream().map(url -> url.split("/", -1)[2]))
                .anyMatch(own -> name.equals(name(own.toLowerCase(Locale.ROOT))));
    }

    /** This machine has many names, and a development server's page may use another than its socket does. */
    private static String name(String authority) {
        Matcher parts = HOST.matcher(authority);
        String name = parts.matches() ? parts.group(1) : authority;
        InetAddress numeric = AddressRange.address(name);
        return numeric != null && numeric.isLoopbackAddress() ? "localhost" : name;
    }
}
