package dev.sameworld.server.internal.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.NetUtil;
import java.security.MessageDigest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides who may use the admin port. There is no cookie, so a browser never proves anything by itself. */
final class Guard {
    private static final String BEARER = "Bearer ";
    private static final Pattern HOST = Pattern.compile("(\\[[^\\]]*\\]|[^:]*)(:\\d+)?");

    /** Opens the inspector until the process ends, so that a printed link never holds the lasting token. */
    final String linkKey = AdminFiles.newSecret();

    final boolean loopback;
    private final String host;
    private final String token;

    Guard(String host, boolean loopback, String token) {
        this.host = host;
        this.loopback = loopback;
        this.token = token;
    }

    /** A page that has pointed its own name at this machine counts as the port's origin, and is known only by that name. */
    void checkHost(HttpHeaders headers) {
        Matcher given = HOST.matcher(headers.get(HttpHeaderNames.HOST, "localhost"));
        String name = given.matches() ? given.group(1) : "";
        boolean ours = name.equalsIgnoreCase("localhost")
                || name.equalsIgnoreCase(host)
                || NetUtil.isValidIpV4Address(name)
                || NetUtil.isValidIpV6Address(name);
        if (loopback && !ours) {
            throw new ApiError(
                    HttpResponseStatus.FORBIDDEN,
                    "the admin port does not answer to that host name; use 127.0.0.1 or localhost");
        }
    }

    void checkOrigin(HttpHeaders headers) {
        String origin = headers.get(HttpHeaderNames.ORIGIN);
        String site = headers.get("sec-fetch-site", "none");
        boolean sameOrigin = origin == null
                || origin.replaceFirst("^https?://", "").equalsIgnoreCase(headers.get(HttpHeaderNames.HOST));
        if (!sameOrigin || !(site.equals("none") || site.equals("same-origin"))) {
            throw new ApiError(HttpResponseStatus.FORBIDDEN, "a page from elsewhere may not use the admin port");
        }
    }

    void checkToken(HttpHeaders headers) {
        String given = headers.get(HttpHeaderNames.AUTHORIZATION, "");
        byte[] secret = (given.regionMatches(true, 0, BEARER, 0, BEARER.length())
                        ? given.substring(BEARER.length()).strip()
                        : "")
                .getBytes(UTF_8);
        if (!MessageDigest.isEqual(secret, token.getBytes(UTF_8))
                && !MessageDigest.isEqual(secret, linkKey.getBytes(UTF_8))) {
            throw new ApiError(
                    HttpResponseStatus.UNAUTHORIZED,
                    (given.isEmpty() ? "the admin token is missing" : "that is not this server's admin token")
                            + "; send 'Authorization: Bearer TOKEN', with what is in .admin-token in its data folder");
        }
    }
}
