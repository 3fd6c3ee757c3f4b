package org.veilsearch.service.internal.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The database, and the time as its rows keep it. */
@Component
public final class Catalog {
    private static final int IDS_PER_QUERY = 500;

    private final JdbcTemplate jdbc;
    private final TransactionTemplate transactions;
    private final Clock clock;

    /** SQLite has one writer, and makes the others poll. Queueing them here is quicker and fair. */
    private final ReentrantLock writer = new ReentrantLock(true);

    Catalog(JdbcTemplate jdbc, PlatformTransactionManager transactions, Clock clock) {
        this.jdbc = jdbc;
        this.transactions = new TransactionTemplate(transactions);
        this.clock = clock;
    }

    /** SQLite's driver gives null for an empty value. */
    public static byte[] bytes(ResultSet row, int column) throws SQLException {
        return Objects.requireNonNullElse(row.getBytes(column), new byte[0]);
    }

    public long now() {
        return clock.millis();
    }

    /** Runs the work in one transaction, which is durable when this returns. */
    public void write(Runnable work) {
        writer.lock();
        try {
            transactions.executeWithoutResult(status -> work.run());
        } finally {
            writer.unlock();
        }
    }

    /** Returns the number of rows changed. */
    public int update(String sql, @Nullable Object... arguments) {
        return jdbc.update(sql, arguments);
    }

    /** Runs the statement once for each row of arguments, and returns the number of rows changed. */
    public int updateEach(String sql, Stream<@Nullable Object[]> arguments) {
        return Arrays.stream(jdbc.batchUpdate(sql, arguments.toList())).sum();
    }

    public <T> List<T> list(String sql, Reader<T> reader, Object... arguments) {
        return jdbc.query(sql, (row, number) -> reader.read(row), arguments);
    }

    public <T> Optional<T> find(String sql, Reader<T> reader, Object... arguments) {
        return list(sql, reader, arguments).stream().findFirst();
    }

    /** Runs a query that has one argument and then ends with {@code IN}, for any number of ids. */
    public <T> List<T> listIn(String sql, Reader<T> reader, Object first, List<?> ids) {
        List<T> rows = new ArrayList<>();
        for (int from = 0; from < ids.size(); from += IDS_PER_QUERY) {
            List<?> some = ids.subList(from, Math.min(ids.size(), from + IDS_PER_QUERY));
            String places = " (" + "?,".repeat(some.size() - 1) + "?)";
            rows.addAll(list(
                    sql + places,
                    reader,
                    Stream.concat(Stream.of(first), some.stream()).toArray()));
        }
        return rows;
    }

    /** Reads one row. */
    public interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }
}
