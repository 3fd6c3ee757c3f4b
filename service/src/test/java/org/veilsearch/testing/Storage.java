package org.veilsearch.testing;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import org.veilsearch.protocol.internal.Ids;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** The two forms of storage. The servers are those that {@code .ci/servers} starts. */
public enum Storage {
    EMBEDDED,
    SHARED;

    private static final String POSTGRES = System.getenv("VEILSEARCH_TEST_POSTGRES");
    private static final String S3 = System.getenv("VEILSEARCH_TEST_S3");
    private static final String USER = "test";
    private static final String SECRET = "only-for-tests";
    private static final String BUCKET = "veilsearch";

    /** Of a new, empty store. */
    public Map<String, String> settings() {
        if (this == EMBEDDED) {
            return new HashMap<>();
        }
        Programs.assume(POSTGRES != null && S3 != null, "VEILSEARCH_TEST_POSTGRES and VEILSEARCH_TEST_S3 are not set");
        String name = "t" + Ids.random();
        assertDoesNotThrow(() -> {
            try (Connection connection = DriverManager.getConnection(POSTGRES, USER, SECRET);
                    Statement statement = connection.createStatement()) {
                statement.execute("CREATE SCHEMA " + name);
            }
        });
        try (S3Client client = s3()) {
            if (client.listBuckets().buckets().isEmpty()) {
                client.createBucket(request -> request.bucket(BUCKET));
            }
        }
        return new HashMap<>(Map.of(
                "veilsearch.catalog.url", POSTGRES + "?currentSchema=" + name,
                "veilsearch.catalog.user", USER,
                "veilsearch.catalog.password", SECRET,
                "veilsearch.s3.endpoint", S3,
                "veilsearch.s3.bucket", BUCKET,
                "veilsearch.s3.prefix", name + "/",
                "veilsearch.s3.access-key", USER,
                "veilsearch.s3.secret-key", SECRET));
    }

    /** As the store itself counts them. */
    public int blobCount(Rig rig) {
        if (this == EMBEDDED) {
            return rig.blobs().size();
        }
        try (S3Client client = s3()) {
            return client.listObjectsV2(
                            request -> request.bucket(BUCKET).prefix(rig.settings.get("veilsearch.s3.prefix")))
                    .contents()
                    .size();
        }
    }

    private static S3Client s3() {
        return S3Client.builder()
                .endpointOverride(URI.create(S3))
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(USER, SECRET)))
                .build();
    }
}
