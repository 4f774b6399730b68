package dev.sameworld.cli.admin;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Reads a length of time, such as 90s, 30m, 12h or 7d. A bare number is seconds. */
final class Seconds implements CommandLine.ITypeConverter<Long> {
    private static final Pattern TIME = Pattern.compile("([0-9]{1,9})([smhd]?)");
    private static final Map<String, Long> UNITS = Map.of("", 1L, "s", 1L, "m", 60L, "h", 3600L, "d", 86_400L);

    @Override
    public Long convert(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            throw new CommandLine.TypeConversionException("'" + text + "' is not a time such as 90s, 30m, 12h or 7d");
        }
        return Long.parseLong(time.group(1)) * requireNonNull(UNITS.get(time.group(2)));
    }
}
