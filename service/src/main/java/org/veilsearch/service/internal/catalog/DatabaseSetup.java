package org.veilsearch.service.internal.catalog;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.flywaydb.core.api.CoreErrorCode;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.exception.FlywayValidateException;
import org.slf4j.LoggerFactory;
import org.springframework.boot.flyway.autoconfigure.FlywayConfigurationCustomizer;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.service.internal.settings.DataFolder;
import org.veilsearch.service.internal.settings.Settings;

/** Opens the database that the settings choose. */
@Configuration(proxyBeanMethods = false)
class DatabaseSetup {
    private static final int WAIT_MILLIS = 3000;

    @Bean
    HikariDataSource dataSource(Settings settings, DataFolder data) throws IOException {
        HikariDataSource pool = new HikariDataSource();
        pool.setMinimumIdle(1);
        pool.setMaximumPoolSize(settings.catalog().connections());
        if (settings.catalog().url() == null) {
            pool.setDataSource(sqlite(data));
        } else {
            connectToPostgres(pool, settings.catalog());
        }
        return pool;
    }

    @Bean
    FlywayConfigurationCustomizer columnTypes(Settings settings) {
        return flyway -> flyway.placeholders(Map.of("bytes", settings.catalog().url() == null ? "BLOB" : "BYTEA"))
                .baselineOnMigrate(false)
                .ignoreMigrationPatterns(new String[0]);
    }

    /** Flyway's own advice is to baseline a schema with other tables, which would skip ours, and to repair a later one. */
    @Bean
    FlywayMigrationStrategy migration() {
        return flyway -> {
            try {
                flyway.migrate();
            } catch (FlywayException e) {
                if (e.getErrorCode() == CoreErrorCode.NON_EMPTY_SCHEMA_WITHOUT_SCHEMA_HISTORY_TABLE) {
                    throw new VeilsearchException(
                            "The catalog's schema already has other tables; create an empty schema, and add ?currentSchema=NAME to veilsearch.catalog.url");
                } else if (e instanceof FlywayValidateException
                        && Arrays.stream(flyway.info().all())
                                .anyMatch(step -> step.getState() == MigrationState.FUTURE_SUCCESS)) {
                    throw new NewerFormatException(
                            "A later release has written the catalog, which stays as it is; upgrade this Veilsearch service");
                }
                throw e;
            }
        };
    }

    private static DataSource sqlite(DataFolder data) throws IOException {
        Path file = data.path().resolve("catalog.db");
        closeToOthers(file);
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        // On macOS, a plain fsync leaves the data in the drive's cache.
        config.enableFullSync(true);
        config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
        config.setBusyTimeout(60_000);
        config.enforceForeignKeys(true);
        // Deleting a wrapped key is what erases a document.
        config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
        SQLiteDataSource sqlite = new SQLiteDataSource(config);
        sqlite.setUrl("jdbc:sqlite:" + file.toUri());
        return sqlite;
    }

    /** SQLite would make its file readable by all. It gives the files of its log the permissions of that file. */
    private static void closeToOthers(Path catalog) throws IOException {
        if (!catalog.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            return;
        }
        if (Files.notExists(catalog, LinkOption.NOFOLLOW_LINKS)) {
            DurableFiles.create(catalog, out -> {});
        }
        for (String suffix : List.of("", "-wal", "-shm")) {
            Path file = Path.of(catalog + suffix);
            try {
                Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
            } catch (NoSuchFileException e) {
                // The log exists only while the catalog is open, or after a crash.
            } catch (FileSystemException e) {
                LoggerFactory.getLogger(DatabaseSetup.class)
                        .warn("{} cannot be closed to other users: {}", file, DurableFiles.reason(e));
            }
        }
    }

    private static void connectToPostgres(HikariDataSource pool, Settings.Database settings) {
        pool.setJdbcUrl(settings.url());
        pool.setUsername(settings.user());
        pool.setPassword(settings.password());
        pool.setConnectionTimeout(WAIT_MILLIS);
        pool.setValidationTimeout(WAIT_MILLIS / 3);
        // Each statement must see what was committed before its transaction got its lock.
        pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        pool.addDataSourceProperty("socketTimeout", "300");
        pool.addDataSourceProperty("logServerErrorDetail", "false");
        // A commit must be on disk before it is acknowledged, and a replica that vanishes must not keep its locks.
        pool.setConnectionInitSql(
                "SELECT set_config('idle_in_transaction_session_timeout', '60s', false),"
                        + " set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false)");
        try {
            pool.getConnection().close();
        } catch (SQLException | RuntimeException e) {
            pool.close();
            throw new VeilsearchException("PostgreSQL cannot be used " + SqlStates.refusalToConnect(e), e);
        }
    }
}
