package org.veilsearch.service.internal.catalog;

import com.zaxxer.hikari.HikariDataSource;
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
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.PreparedStatementSetter;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.StatementCallback;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.sqlite.SQLiteConnection;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Id;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;

/**
 * The database, and the time as its rows keep it. Writes to one collection take turns, on every replica, so the code
 * above need not know whether the engine has one writer or many. Each write is durable when it returns, and
 * belongs in one of the transactions here.
 */
@Component
public final class Catalog extends JdbcTemplate {
    private static final int IDS_PER_QUERY = 500;
    private static final int ROWS_PER_FETCH = 256;
    private static final int TURN_SECONDS = 20;
    private static final int CHECKPOINT_WAIT_MILLIS = 100;
    /** This and the next are the first halves of the keys of our advisory locks in PostgreSQL. */
    private static final int EVERYTHING = 0x56530001;

    private static final int ONE_COLLECTION = 0x56530002;

    private final TransactionTemplate transactions;
    private final HikariDataSource pool;
    private final Clock clock;
    private final boolean embedded;
    /**
     * SQLite has one writer, and makes the others poll; queueing them here is quicker and fair. On PostgreSQL, writers
     * that wait for a lock must leave connections to the readers.
     */
    private final Semaphore writers;

    Catalog(HikariDataSource database, PlatformTransactionManager transactions, Clock clock, Settings settings) {
        super(database);
        this.pool = database;
        this.transactions = new TransactionTemplate(transactions);
        this.clock = clock;
        this.embedded = settings.catalog().url() == null;
        this.writers = new Semaphore(embedded ? 1 : settings.catalog().connections() * 2 / 3, true);
    }

    /** Reads a binary column that may be empty, for which SQLite's driver gives null. */
    public static byte[] bytes(ResultSet row, int column) throws SQLException {
        return Objects.requireNonNullElse(row.getBytes(column), new byte[0]);
    }

    public long now() {
        return clock.millis();
    }

    /** Runs a query that finds one row or none. */
    public <T> Optional<T> find(String sql, RowMapper<T> reader, Object... arguments) {
        return query(sql, reader, arguments).stream().findFirst();
    }

    /** Runs a query for one number, which is 0 if there is no row. */
    public long number(String sql, Object... arguments) {
        return find(sql, (row, n) -> row.getLong(1), arguments).orElse(0L);
    }

    /** Fails unless the database answers and would take a write. It changes nothing, and waits for no writer. */
    public void ping() {
        try {
            execute(embedded ? "SELECT COUNT(*) FROM duty" : "UPDATE duty SET taken_until = 0 WHERE false");
        } catch (DataAccessException e) {
            throw reconnectingIfReadOnly(e);
        }
    }

    /** Runs a transaction beside which only those of other collections run. */
    public void write(CollectionId collection, Runnable work) {
        transact(
                "pg_advisory_xact_lock_shared(%s, 0), pg_advisory_xact_lock(%s, %s)"
                        .formatted(EVERYTHING, ONE_COLLECTION, collection.hex().hashCode()),
                work);
    }

    /** Runs a transaction beside which no collection is written. */
    public void writeExclusively(Runnable work) {
        transact("pg_advisory_xact_lock(" + EVERYTHING + ", 0)", work);
    }

    /** Runs a transaction of one statement, whose own conditions must make it safe beside any other. */
    public int writeAlone(String sql, Object... arguments) {
        AtomicInteger changed = new AtomicInteger();
        transact("", () -> changed.set(update(sql, arguments)));
        return changed.get();
    }

    /** Runs the statement once for each row of arguments, and returns the number of rows changed. */
    public int updateEach(String sql, Stream<@Nullable Object[]> arguments) {
        List<@Nullable Object[]> rows = arguments.map(Catalog::idsAsText).toList();
        return Arrays.stream(batchUpdate(sql, rows)).sum();
    }

    /** Runs a query that has one argument and then ends with {@code IN}, for more ids than one statement may have. */
    public <T> List<T> listIn(String sql, Object first, List<?> ids, RowMapper<T> reader) {
        List<T> rows = new ArrayList<>();
        for (int from = 0; from < ids.size(); from += IDS_PER_QUERY) {
            List<?> some = ids.subList(from, Math.min(ids.size(), from + IDS_PER_QUERY));
            String places = " (" + "?,".repeat(some.size() - 1) + "?)";
            Object[] arguments = Stream.concat(Stream.of(first), some.stream()).toArray();
            rows.addAll(query(sql + places, reader, arguments));
        }
        return rows;
    }

    /** Runs queries that all see one moment, and holds up no writer. */
    public void readSnapshot(StatementCallback<?> work) {
        execute((Connection connection) -> {
            try (Statement statement = connection.createStatement()) {
                // SQLite's driver would take the write lock, and PostgreSQL's streams rows only in its own transaction.
                connection.setAutoCommit(embedded);
                statement.execute(
                        embedded ? "BEGIN DEFERRED" : "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY");
                try {
                    statement.setFetchSize(embedded ? 0 : ROWS_PER_FETCH);
                    return work.doInStatement(statement);
                } finally {
                    statement.execute("ROLLBACK");
                    connection.setAutoCommit(true);
                }
            }
        });
    }

    /**
     * Deleting a wrapped key is what erases a document, but SQLite keeps deleted rows in its files until its log is
     * emptied. A long reader, such as a backup, puts that off until the next call.
     */
    public void emptyWriteAheadLog() {
        if (!embedded) {
            return;
        }
        awaitTurn();
        try {
            execute((Connection connection) -> {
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

    /** Lets a statement's arguments be typed ids. */
    @Override
    protected PreparedStatementSetter newArgPreparedStatementSetter(@Nullable Object @Nullable [] arguments) {
        return super.newArgPreparedStatementSetter(arguments == null ? null : idsAsText(arguments));
    }

    private void transact(String locks, Runnable work) {
        boolean outermost = !TransactionSynchronizationManager.isActualTransactionActive();
        if (outermost) {
            awaitTurn();
        }
        try {
            transactions.executeWithoutResult(status -> {
                if (!embedded && !locks.isEmpty()) {
                    execute("SELECT " + locks);
                }
                work.run();
            });
        } catch (DataAccessException e) {
            throw reconnectingIfReadOnly(e);
        } finally {
            if (outermost) {
                writers.release();
            }
        }
    }

    /** After a failover, connections to the old primary stay valid, and only new ones can reach its successor. */
    private DataAccessException reconnectingIfReadOnly(DataAccessException failure) {
        if (SqlStates.isReadOnly(failure)) {
            pool.getHikariPoolMXBean().softEvictConnections();
        }
        return failure;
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

    private static @Nullable Object[] idsAsText(@Nullable Object[] arguments) {
        return Arrays.stream(arguments)
                .map(each -> each instanceof Id id ? id.hex() : each)
                .toArray();
    }
}
