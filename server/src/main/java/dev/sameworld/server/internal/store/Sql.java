package dev.sameworld.server.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Function;

/** JDBC without its ceremony. Strings are bound as UTF-8 bytes, which no encoding or collation can refuse or merge. */
final class Sql {
    interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    interface Line<T> {
        T read(ResultSet line) throws SQLException;
    }

    /** Runs a statement that returns at most one number, for each line of values in turn. */
    interface Returning {
        List<OptionalLong> each(Connection connection, String sql, List<Object[]> lines) throws SQLException;
    }

    /** Bounds what a driver holds for one batch. */
    private static final int BATCH_SIZE = 4096;

    private Sql() {}

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    static void update(Connection connection, String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, values);
            statement.executeUpdate();
        }
    }

    static <T> void updateEach(Connection connection, String sql, List<T> items, Function<T, Object[]> values)
            throws SQLException {
        updateEach(connection, sql, List.of(items), all -> all, (all, item) -> values.apply(item));
    }

    /** For the items of every owner, in one statement. */
    static <O, T> void updateEach(
            Connection connection,
            String sql,
            List<O> owners,
            Function<O, List<T>> items,
            BiFunction<O, T, Object[]> values)
            throws SQLException {
        long left =
                owners.stream().mapToLong(owner -> items.apply(owner).size()).sum();
        if (left == 0) {
            return;
        }
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (O owner : owners) {
                for (T item : items.apply(owner)) {
                    bind(statement, values.apply(owner, item));
                    statement.addBatch();
                    if (--left % BATCH_SIZE == 0) {
                        statement.executeBatch();
                    }
                }
            }
        }
    }

    static List<OptionalLong> returnOneByOne(Connection connection, String sql, List<Object[]> lines)
            throws SQLException {
        List<OptionalLong> numbers = new ArrayList<>();
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (Object[] values : lines) {
                bind(statement, values);
                try (ResultSet returned = statement.executeQuery()) {
                    numbers.add(returned.next() ? OptionalLong.of(returned.getLong(1)) : OptionalLong.empty());
                }
            }
        }
        return numbers;
    }

    /** The same without a round trip for each, for a driver that can. */
    static List<OptionalLong> returnInBatch(Connection connection, String sql, List<Object[]> lines)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS)) {
            for (Object[] values : lines) {
                bind(statement, values);
                statement.addBatch();
            }
            int[] counts = statement.executeBatch();
            List<OptionalLong> numbers = new ArrayList<>();
            try (ResultSet returned = statement.getGeneratedKeys()) {
                for (int count : counts) {
                    numbers.add(
                            count > 0 && returned.next() ? OptionalLong.of(returned.getLong(1)) : OptionalLong.empty());
                }
            }
            return numbers;
        }
    }

    static <T> List<T> query(Connection connection, String sql, Line<T> line, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, values);
            try (ResultSet lines = statement.executeQuery()) {
                List<T> all = new ArrayList<>();
                while (lines.next()) {
                    all.add(line.read(lines));
                }
                return all;
            }
        }
    }

    static long number(Connection connection, String sql) throws SQLException {
        List<Long> found = query(connection, sql, line -> line.getLong(1));
        return found.isEmpty() ? 0 : found.get(0);
    }

    static String text(ResultSet line, int column) throws SQLException {
        return new String(line.getBytes(column), UTF_8);
    }

    static <T> T transaction(Connection connection, String begin, Work<T> work) throws SQLException {
        execute(connection, begin);
        try {
            T result = work.run(connection);
            execute(connection, "COMMIT");
            return result;
        } catch (SQLException | RuntimeException | Error e) {
            try {
                execute(connection, "ROLLBACK");
            } catch (SQLException endedAlready) {
                e.addSuppressed(endedAlready);
            }
            throw e;
        }
    }

    private static void bind(PreparedStatement statement, Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof Long number) {
                statement.setLong(i + 1, number);
            } else {
                statement.setBytes(i + 1, values[i] instanceof String text ? text.getBytes(UTF_8) : (byte[]) values[i]);
            }
        }
    }
}
