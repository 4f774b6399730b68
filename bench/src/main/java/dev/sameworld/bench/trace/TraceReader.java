package dev.sameworld.bench.trace;

import dev.sameworld.bench.measure.FailedRun;
import dev.sameworld.bench.trace.Trace.Row;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads # comments and rows of id, frame, x, y and z, in any order. */
final class TraceReader {
    private static final String ROW_FORMAT = "a row is id, frame, x, y and z, split by spaces or tabs";
    private static final Pattern FIELD = Pattern.compile("[^\\h\\v\\uFEFF]+");

    /** PeTrack names the unit in its column headings. */
    private static final Pattern STATED_UNIT = Pattern.compile("\\bx/(cm|m)\\b");

    private static final int LEAST_FIELDS = 4;
    private static final int MAX_QUOTED = 40;

    /** Further out, a double is too coarse to check half a centimetre against. */
    private static final double MAX_METRES = 1e8;

    private final Path file;
    private final Unit unit;
    private final SortedMap<Long, Map<Long, Row>> rowsByFrame = new TreeMap<>();
    private int line;
    private int fieldsPerRow;

    private TraceReader(Path file, Unit unit) {
        this.file = file;
        this.unit = unit;
    }

    static Trace read(Path file, Unit unit) {
        TraceReader reader = new TraceReader(file, unit);
        try (InputStream bytes = new BufferedInputStream(Files.newInputStream(file))) {
            BufferedReader text = decode(bytes);
            for (String line; (line = text.readLine()) != null; ) {
                reader.readLine(line);
            }
        } catch (NoSuchFileException e) {
            throw new FailedRun("there is no file " + file + "; give the path of a trace", e);
        } catch (IOException e) {
            throw new FailedRun("cannot read " + file + " (" + e + "); give the path of a trace", e);
        }
        if (reader.rowsByFrame.isEmpty()) {
            throw new FailedRun(file + " has no rows; " + ROW_FORMAT);
        }
        return Trace.of(reader.rowsByFrame);
    }

    /** Rows are ASCII, so a comment in another encoding does no harm. Windows also saves text as UTF-16. */
    private static BufferedReader decode(InputStream bytes) throws IOException {
        bytes.mark(2);
        int mark = bytes.read() << Byte.SIZE | bytes.read();
        bytes.reset();
        boolean wide = mark == 0xFEFF || mark == 0xFFFE;
        return new BufferedReader(
                new InputStreamReader(bytes, wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8));
    }

    private void readLine(String text) {
        line++;
        int comment = text.indexOf('#');
        if (comment >= 0) {
            checkUnit(text.substring(comment));
        }
        List<String> fields = FIELD.matcher(comment < 0 ? text : text.substring(0, comment))
                .results()
                .map(field -> field.group())
                .toList();
        if (!fields.isEmpty()) {
            readRow(fields);
        }
    }

    private void checkUnit(String comment) {
        Matcher stated = STATED_UNIT.matcher(comment);
        if (stated.find() && !stated.group(1).equals(unit.toString())) {
            throw problem("the file says that it is in " + stated.group(1) + "; give --unit " + stated.group(1));
        }
    }

    private void readRow(List<String> fields) {
        if (fields.size() < LEAST_FIELDS) {
            throw problem(
                    quote(String.join(" ", fields)) + " is not a row; " + ROW_FORMAT + ", and # starts a comment");
        }
        long person = whole("id", fields.get(0));
        long frame = whole("frame", fields.get(1));
        Row row = new Row(line, person, metres("x", fields.get(2)), metres("y", fields.get(3)));
        // A row that was cut short, or lost a field, would otherwise be read as another place.
        if (fieldsPerRow != 0 && fields.size() != fieldsPerRow) {
            throw problem("there are " + fields.size() + " fields, where the rows above have " + fieldsPerRow
                    + "; mend or remove this one");
        }
        fieldsPerRow = fields.size();
        Row earlier = rowsByFrame.computeIfAbsent(frame, any -> new TreeMap<>()).put(person, row);
        if (earlier != null) {
            throw problem("person " + person + " is in frame " + frame + " on line " + earlier.line()
                    + " too; remove one of the two");
        }
    }

    /** Tools that hold a table as floats write 7 as 7.0 or 7e0. */
    private long whole(String name, String field) {
        try {
            return number(name, field).longValueExact();
        } catch (ArithmeticException e) {
            throw problem(name + " is " + quote(field) + ", which is not a whole number of at most 18 digits");
        }
    }

    private double metres(String name, String field) {
        double metres = number(name, field).doubleValue() / unit.perMetre;
        if (Math.abs(metres) > MAX_METRES) {
            throw problem(name + " is " + quote(field) + ", which is over 100,000 km out; mend or remove the row");
        }
        return metres;
    }

    private BigDecimal number(String name, String field) {
        try {
            return new BigDecimal(field);
        } catch (NumberFormatException e) {
            throw problem(name + " is " + quote(field) + ", which is not a number such as -12.5; " + ROW_FORMAT
                    + ", and # starts a comment");
        }
    }

    private static String quote(String text) {
        String start = text.length() <= MAX_QUOTED ? text : text.substring(0, MAX_QUOTED) + "...";
        return "'" + start.replaceAll("\\p{C}", "?") + "'";
    }

    private FailedRun problem(String what) {
        return new FailedRun(file + ", line " + line + ": " + what);
    }
}
