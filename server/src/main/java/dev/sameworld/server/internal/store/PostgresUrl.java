package dev.sameworld.server.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** A JDBC URL with its options set apart, because the driver and the pool both repeat URLs in errors and logs. */
final class PostgresUrl implements Location {
    private static final Pattern ADDRESS = Pattern.compile("jdbc:postgresql:(//[\\w.:,%\\[\\]-]+/)?[^/@;&=:\\s]*");

    final String address;
    final Map<String, String> options = new LinkedHashMap<>();

    private PostgresUrl(String address) {
        this.address = address;
    }

    static PostgresUrl parse(String jdbcUrl) {
        String[] halves = jdbcUrl.split("\\?", 2);
        if (!ADDRESS.matcher(halves[0]).matches()) {
            throw malformed();
        }
        PostgresUrl url = new PostgresUrl(halves[0]);
        if (halves.length == 2) {
            Arrays.stream(halves[1].split("&"))
                    .filter(option -> !option.isEmpty())
                    .forEach(url::add);
        }
        return url;
    }

    private void add(String option) {
        String[] pair = option.split("=", 2);
        String value = pair.length == 2 ? pair[1] : "";
        // After a wrong separator the password is part of another value, which the database would quote.
        if (!pair[0].endsWith("password") && value.toLowerCase(Locale.ROOT).contains("password=")) {
            throw malformed();
        }
        try {
            options.put(pair[0], URLDecoder.decode(value, UTF_8));
        } catch (IllegalArgumentException quotesTheValue) {
            throw malformed();
        }
    }

    private static IllegalArgumentException malformed() {
        return new IllegalArgumentException("the database URL is not understood; use "
                + "jdbc:postgresql://HOST:PORT/DATABASE?user=NAME&password=SECRET with the values percent-encoded, "
                + "or jdbc:sqlite:PATH");
    }

    @Override
    public SqlStore open(Access access) {
        return PostgresDialect.open(this, access);
    }

    @Override
    public String toString() {
        return address;
    }
}
