package org.veilsearch.service.internal.blob;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.List;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.dao.DataAccessException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.DataFolder;
import org.veilsearch.service.internal.settings.Settings;

/** Opens the blob store that the settings choose, and watches it and the catalog. */
@Configuration(proxyBeanMethods = false)
class BlobStoreSetup {
    private static final String STORES = "stores";

    @Bean
    BlobStore blobStore(Settings settings, DataFolder data, Catalog catalog) throws IOException {
        if (settings.s3().bucket() == null) {
            FileBlobStore files = new FileBlobStore(data.path().resolve("blobs"));
            if (settings.catalog().url() != null) {
                requireKnownBlobs(files, catalog);
            }
            return files;
        }
        S3BlobStore bucket = new S3BlobStore(
                settings.s3(),
                settings.limits().documentSize().toBytes(),
                data.path().resolve("blob-cache"));
        try {
            bucket.ping();
            requireKnownBlobs(bucket, catalog);
        } catch (ServiceException e) {
            throw new VeilsearchException(
                    "The bucket cannot be used (" + S3Failures.symptom(e.getCause())
                            + "); check veilsearch.s3.bucket, endpoint and region, the credentials and their permissions",
                    e);
        }
        return bucket;
    }

    /** Anyone may ask for the health, so one thread asks the stores, at most once a second, and no other waits. */
    @Bean
    HealthIndicator storageHealthIndicator(BlobStore store, Catalog catalog) {
        LoadingCache<String, Boolean> answered = Caffeine.newBuilder()
                .refreshAfterWrite(Duration.ofSeconds(1))
                .executor(Runnable::run)
                .build(unused -> bothAnswer(store, catalog));
        answered.put(STORES, true);
        return () -> (answered.get(STORES) ? Health.up() : Health.down()).build();
    }

    private static boolean bothAnswer(BlobStore store, Catalog catalog) {
        try {
            store.ping();
            catalog.ping();
            return true;
        } catch (IOException | ServiceException | DataAccessException e) {
            return false;
        }
    }

    /** A catalog that is started on another store would write on, and be split between the two. */
    private static void requireKnownBlobs(BlobStore store, Catalog catalog) throws IOException {
        List<String> known =
                catalog.query("SELECT id FROM blob WHERE size > 0 AND keep_until IS NULL LIMIT 8", Blobs.ID);
        for (String id : known) {
            try {
                store.open(id, 0, 1).close();
                return;
            } catch (NoSuchFileException | EOFException e) {
                // This blob may be the only one that is lost.
            }
        }
        if (!known.isEmpty()) {
            throw new VeilsearchException(
                    "The catalog's blobs are not in this store; check veilsearch.s3.bucket and prefix, or move the data by backup and restore");
        }
    }
}
