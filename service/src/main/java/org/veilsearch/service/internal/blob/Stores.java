package org.veilsearch.service.internal.blob;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.dao.DataAccessException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.settings.DataFolder;
import org.veilsearch.service.internal.settings.Settings;

/** Opens the blob store that the settings choose, and watches it and the catalog. */
@Configuration(proxyBeanMethods = false)
class Stores {
    private static final long HEALTH_NANOS = Duration.ofSeconds(1).toNanos();

    @Bean
    BlobStore blobStore(Settings settings, DataFolder data, Catalog catalog) throws IOException {
        if (settings.s3().bucket() == null) {
            FileBlobStore files = new FileBlobStore(data.path().resolve("blobs"));
            if (settings.catalog().url() != null) {
                requireKnownBlobs(files, catalog);
            }
            return files;
        }
        S3BlobStore bucket = new S3BlobStore(settings.s3(), data.path().resolve("blob-cache"));
        try {
            bucket.ping();
            requireKnownBlobs(bucket, catalog);
        } catch (BlobStore.Unavailable e) {
            throw new VeilsearchException(
                    "The bucket cannot be used (" + e.getMessage()
                            + "); check veilsearch.s3.bucket, endpoint, region and the credentials",
                    e);
        }
        return bucket;
    }

    /** Anyone may ask, so the stores are asked at most once a second, and by one thread. */
    @Bean
    HealthIndicator storageHealthIndicator(BlobStore store, Catalog catalog) {
        AtomicLong due = new AtomicLong(System.nanoTime());
        AtomicBoolean answered = new AtomicBoolean(true);
        return () -> {
            long was = due.get();
            if (System.nanoTime() - was >= 0 && due.compareAndSet(was, System.nanoTime() + Long.MAX_VALUE / 2)) {
                try {
                    answered.set(bothAnswer(store, catalog));
                } finally {
                    due.set(System.nanoTime() + HEALTH_NANOS);
                }
            }
            return (answered.get() ? Health.up() : Health.down()).build();
        };
    }

    private static boolean bothAnswer(BlobStore store, Catalog catalog) {
        try {
            store.ping();
            return catalog.find("SELECT 1 FROM duty", row -> true).isPresent();
        } catch (IOException | DataAccessException e) {
            return false;
        }
    }

    /** A catalog that is started on another store would write on, and be split between the two. */
    private static void requireKnownBlobs(BlobStore store, Catalog catalog) throws IOException {
        List<String> known = catalog.list(
                "SELECT id FROM blob WHERE size > 0 AND keep_until IS NULL LIMIT 8", row -> row.getString(1));
        for (String id : known) {
            try {
                store.open(id, 0, 1).close();
                return;
            } catch (NoSuchFileException | EOFException e) {
                // It may be the only one that is lost.
            }
        }
        if (!known.isEmpty()) {
            throw new VeilsearchException(
                    "The catalog's blobs are not in this store; check veilsearch.s3.bucket and prefix, or move the data by backup and restore");
        }
    }
}
