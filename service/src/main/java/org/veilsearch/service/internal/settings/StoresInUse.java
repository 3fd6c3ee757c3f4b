package org.veilsearch.service.internal.settings;

import java.nio.file.Path;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.stereotype.Component;
import org.veilsearch.core.VeilsearchException;

/** Tells the operator where the data goes, so that a replica on the wrong store shows in its log's first line. */
@Component
record StoresInUse(Settings settings, DataFolder data) implements ApplicationListener<ApplicationStartedEvent> {
    StoresInUse {
        String named = settings.data();
        if (named != null
                && !named.isEmpty()
                && !Path.of(named)
                        .toAbsolutePath()
                        .normalize()
                        .equals(data.path().normalize())) {
            throw new VeilsearchException(
                    "veilsearch.data or VEILSEARCH_DATA names " + named + ", but the service was started on "
                            + data.path() + "; give `serve` that folder with --data, or remove the setting");
        }
    }

    @Override
    public void onApplicationEvent(ApplicationStartedEvent started) {
        String url = settings.catalog().url();
        String bucket = settings.s3().bucket();
        LoggerFactory.getLogger(StoresInUse.class)
                .info(
                        "The catalog is {}, and the blobs are in {}",
                        // A URL's parameters and user part may hold a password.
                        url == null ? "SQLite in " + data.path() : url.replaceAll("(?s)\\?.*|(?<=//)[^/]*@", ""),
                        bucket == null
                                ? data.path().resolve("blobs")
                                : "s3://" + bucket + "/" + settings.s3().prefix());
    }
}
