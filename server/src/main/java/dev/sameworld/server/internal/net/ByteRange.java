package dev.sameworld.server.internal.net;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The part of a file that a Range header asks for, up to but not including its end. It is empty if the file has none of it. */
record ByteRange(long start, long end) {
    private static final Pattern ONE_RANGE = Pattern.compile("(?i)bytes=(?:(\\d{1,18})-(\\d{1,18})?|-(\\d{1,18}))");

    /** Null if the whole file should be sent, which HTTP allows for any header that a server does not take. */
    static @Nullable ByteRange of(@Nullable String header, long length) {
        Matcher asked = ONE_RANGE.matcher(header == null ? "" : header);
        if (!asked.matches()) {
            return null;
        } else if (asked.group(3) != null) {
            return new ByteRange(Math.max(0, length - Long.parseLong(asked.group(3))), length);
        }
        long first = Long.parseLong(asked.group(1));
        long last = asked.group(2) == null ? Long.MAX_VALUE - 1 : Long.parseLong(asked.group(2));
        return last < first ? null : new ByteRange(Math.min(first, length), Math.min(last + 1, length));
    }

    long length() {
        return end - start;
    }

    String contentRange(long fileLength) {
        return "bytes " + (length() == 0 ? "*" : start + "-" + (end - 1)) + "/" + fileLength;
    }
}
