package org.veilsearch.service.internal.settings;

import static java.time.temporal.ChronoUnit.SECONDS;

import java.net.URI;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.unit.DataSize;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.Limits;

/**
 * All that is under {@code veilsearch.}, as the operations manual describes it. A name that is not here stops the start.
 *
 * @param enabled keeps the SDK's starter off, if that is on the class path
 * @param data the standalone jar's folder
 */
@ConfigurationProperties(prefix = "veilsearch", ignoreUnknownFields = false)
public record Settings(
        @DefaultValue("24h") @DurationUnit(SECONDS) Duration lease,
        @DefaultValue("1h") @DurationUnit(SECONDS) Duration grace,
        @DefaultValue("1m") @DurationUnit(SECONDS) Duration maintenanceInterval,
        @DefaultValue("1GB") DataSize auditLogSize,
        @DefaultValue("false") boolean auditSenderAddresses,
        @Nullable String metricsToken,
        @DefaultValue Database catalog,
        @DefaultValue Bucket s3,
        @DefaultValue Oidc oidc,
        @DefaultValue Bounds limits,
        @DefaultValue("false") boolean enabled,
        @Nullable String data) {
    public Settings {
        require(
                lease.toMillis() > 0 && grace.toMillis() > 0 && maintenanceInterval.toMillis() > 0,
                "lease, grace and maintenance-interval",
                "positive times, such as 1h");
        require(auditLogSize.toBytes() >= 0, "audit-log-size", "a size such as 1GB, or 0 for no log");
    }

    @Override
    public String toString() {
        return "Settings";
    }

    private static void require(boolean condition, String setting, String wanted) {
        if (!condition) {
            throw new VeilsearchException("A setting is wrong or missing; set veilsearch." + setting + " to " + wanted);
        }
    }

    /** Where the catalog is. Without a URL, it is SQLite in the data folder. */
    public record Database(
            @Nullable String url,
            @Nullable String user,
            @Nullable String password,
            @DefaultValue("10") int connections) {
        public Database {
            require(
                    url == null ? user == null && password == null : url.startsWith("jdbc:postgresql:"),
                    "catalog.url",
                    "one such as jdbc:postgresql://HOST/DATABASE");
            // With this option, the driver no longer says which inserts met a conflict.
            require(
                    url == null || !url.contains("reWriteBatchedInserts"),
                    "catalog.url",
                    "one without reWriteBatchedInserts");
            require(connections >= 2, "catalog.connections", "2 or more");
        }

        @Override
        public String toString() {
            return "Database";
        }
    }

    /** Where blobs are. Without a bucket, they are files in the data folder. */
    public record Bucket(
            @Nullable String bucket,
            @DefaultValue("") String prefix,
            @Nullable URI endpoint,
            @DefaultValue("us-east-1") String region,
            @Nullable String accessKey,
            @Nullable String secretKey,
            @DefaultValue("false") boolean defaultCredentials,
            @DefaultValue("30s") @DurationUnit(SECONDS) Duration timeout,
            @DefaultValue("10GB") DataSize cacheSize) {
        public Bucket {
            require(
                    bucket != null || (endpoint == null && accessKey == null && secretKey == null && prefix.isEmpty()),
                    "s3.bucket",
                    "the bucket's name");
            require(
                    bucket == null
                            || (defaultCredentials
                                    ? accessKey == null && secretKey == null
                                    : accessKey != null && secretKey != null),
                    "s3.access-key and secret-key",
                    "the bucket's credentials, or else default-credentials to true");
            require(
                    endpoint == null
                            || (endpoint.getHost() != null
                                    && String.valueOf(endpoint.getScheme()).matches("https?")),
                    "s3.endpoint",
                    "a URL such as https://HOST:PORT");
            require(timeout.toMillis() > 0 && cacheSize.toBytes() > 0, "s3.timeout and cache-size", "positive values");
        }

        @Override
        public String toString() {
            return "Bucket[" + bucket + "]";
        }
    }

    /** The identity provider. Without an issuer, only the service's own tokens count. */
    public record Oidc(
            @Nullable String issuer,
            @Nullable String audience,
            @Nullable URI keysUrl,
            @DefaultValue("veilsearch_roles") String claim) {
        public Oidc {
            require(
                    issuer != null || (audience == null && keysUrl == null),
                    "oidc.issuer",
                    "the provider's issuer URL");
            require(
                    issuer == null || audience != null,
                    "oidc.audience",
                    "the aud of tokens that are meant for this service");
            String source = keysUrl != null ? keysUrl.toString() : issuer;
            require(source == null || isProtected(source), "oidc.issuer and keys-url", "https URLs");
        }

        /** Whether the network cannot change what is fetched from this URL. */
        public static boolean isProtected(String url) {
            return url.matches("https://.+|http://(localhost|127\\.0\\.0\\.1)(:\\d+)?(/.*)?");
        }
    }

    /** The limits. A storage limit of 0 is none. Rates and concurrency count on each replica. */
    public record Bounds(
            @DefaultValue("64MB") DataSize requestSize,
            @DefaultValue("100GB") DataSize documentSize,
            @DefaultValue("25000") int terms,
            @DefaultValue("5000000") int candidates,
            @DefaultValue("64") int ranges,
            @DefaultValue("64") int searches,
            @DefaultValue("0") DataSize ownerStorage,
            @DefaultValue("10GB") DataSize senderStorage,
            @DefaultValue("512MB") DataSize reservedDisk,
            @DefaultValue("10000") int rate,
            @DefaultValue("50") int senderRate) {
        public Bounds {
            require(
                    requestSize.toBytes() > 0 && requestSize.toBytes() <= Limits.MESSAGE_BYTES,
                    "limits.request-size",
                    "a size of up to 64MB");
            require(documentSize.toBytes() > 0, "limits.document-size", "a positive size");
            require(
                    IntStream.of(terms, candidates, ranges, searches, rate, senderRate)
                            .allMatch(limit -> limit > 0),
                    "limits.terms, candidates, ranges, searches, rate and sender-rate",
                    "1 or more");
            require(
                    Stream.of(ownerStorage, senderStorage, reservedDisk).noneMatch(DataSize::isNegative),
                    "limits.owner-storage, sender-storage and reserved-disk",
                    "0 or more");
        }
    }
}
