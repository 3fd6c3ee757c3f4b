package org.veilsearch.service.internal.catalog;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.sqlite.SQLiteConnection;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;

/**
 * The database, and the time as its rows keep it. Writes to one collection take turns, on every replica, so the code
 * above need not know whether the engine has one writer or many. Each write is durable when it returns.
 */
@Component
public final class Catalog {
    private static final int IDS_PER_QUERY = 500;
    private static final int ROWS_PER_FETCH = 256;
    private static final int TURN_SECONDS = 20;
    private static final int CHECKPOINT_WAIT_MILLIS = 100;
    /** The first half of our advisory locks' keys. */
    private static final int EVERYTHING = 0x56530001;

    private static final int ONE_COLLECTION = 0x56530002;

    private final JdbcTemplate jdbc;
    private final TransactionTemplate transactions;
    private final Clock clock;
    private final boolean embedded;
    /**
     * SQLite has one writer, and makes the others poll; queueing them here is quicker and fair. On PostgreSQL, writers
     * that wait for a lock must leave connections to the readers.
     */
    private final Semaphore writers;

    Catalog(JdbcTemplate jdbc, PlatformTransactionManager transactions, Clock clock, Settings settings) {
        this.jdbc = jdbc;
        this.transactions = new TransactionTemplate(transactions);
        this.clock = clock;
        this.embedded = settings.catalog().url() == null;
        this.writers = new Semaphore(embedded ? 1 : settings.catalog().connections() * 2 / 3, true);
    }

    /** SQLite's driver gives null for an empty value. */
    public static byte[] bytes(ResultSet row, int column) throws SQLException {
        return Objects.requireNonNullElse(row.getBytes(column), new byte[0]);
    }

    public long now() {
        return clock.millis();
    }

    /** A transaction beside which only those of other collections run. */
    public void write(String collectionId, Runnable work) {
        transact(
                "pg_advisory_xact_lock_shared(%s, 0), pg_advisory_xact_lock(%s, %s)"
                        .formatted(EVERYTHING, ONE_COLLECTION, collectionId.hashCode()),
                work);
    }

    /** A transaction beside which no collection is written. */
    public void writeExclusively(Runnable work) {
        transact("pg_advisory_xact_lock(" + EVERYTHING + ", 0)", work);
    }

    /** A transaction of one statement, whose own conditions must make it safe beside any other. */
    public int writeAlone(String sql, @Nullable Object... arguments) {
        AtomicInteger changed = new AtomicInteger();
        transact("", () -> changed.set(update(sql, arguments)));
        return changed.get();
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

    /** Runs queries that all see one moment, and holds up no writer. */
    public void readSnapshot(Snapshot work) {
        jdbc.execute((Connection connection) -> {
            try (Statement statement = connection.createStatement()) {
                // SQLite's driver would take the write lock, and PostgreSQL's streams rows only in its own transaction.
                connection.setAutoCommit(embedded);
                statement.execute(
                        embedded ? "BEGIN DEFERRED" : "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY");
                try {
                    statement.setFetchSize(embedded ? 0 : ROWS_PER_FETCH);
                    work.read(statement);
                } finally {
                    statement.execute("ROLLBACK");
                    connection.setAutoCommit(true);
                }
            }
            return true;
        });
    }

    /**
     * Deleting a wrapped key is what erases a document, but SQLite keeps deleted rows in its files until its log is
     * emptied. A long reader, such as a backup, puts that off until the next call.
     */
    public void emptyLog() {
        if (!embedded) {
            return;
        }
        awaitTurn();
        try {
            jdbc.execute((Connection connection) -> {
                SQLiteConnection sqlite = connection.unwrap(SQLiteConnection.class);
                int usualMillis = sqlite.getBusyTimeout();
                sqlite.setBusyTimeout(CHECKPOINT_WAIT_MILLIS);
                try (Statement statement = connection.createStatement()) {
                    return statement.execute("PRAGMA wal_checkpoint(TRUNCATE)");
                } finally {
                    sqlite.setBusyTimeout(usualMillis);
                }
            });
        } finally {
            writers.release();
        }
    }

    private void transact(String locks, Runnable work) {
        boolean outermost = !TransactionSynchronizationManager.isActualTransactionActive();
        if (outermost) {
            awaitTurn();
        }
        try {
            transactions.executeWithoutResult(status -> {
                if (!embedded && !locks.isEmpty()) {
                    jdbc.execute("SELECT " + locks);
                }
                work.run();
            });
        } finally {
            if (outermost) {
                writers.release();
            }
        }
    }

    private void awaitTurn() {
        try {
            if (writers.tryAcquire(TURN_SECONDS, TimeUnit.SECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new ServiceException(
                ErrorCode.UNAVAILABLE, "The catalog is taking no writes, as during a restore; try again");
    }

    /** Reads one row. */
    public interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Reads what it likes with one statement. */
    public interface Snapshot {
        void read(Statement statement) throws SQLException;
    }
}
