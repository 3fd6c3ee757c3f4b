package org.veilsearch.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.service.internal.blob.BlobStore;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Storage;
import org.veilsearch.testing.WithRig;

/** Stores that answer, and say no. The error names the cause, and readiness follows it. */
class RefusingStoresTest {
    private final List<Long> partSizes = new CopyOnWriteArrayList<>();
    private volatile String deniedMethod = "";
    private volatile boolean elsewhere;

    @TempDir
    Path folder;

    @Test
    void aBucketThatDeniesRequestsOrWantsEqualParts() throws IOException {
        HttpServer s3 = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        s3.createContext("/", this::answerAsS3);
        s3.start();
        Map<String, String> settings = Map.of(
                "veilsearch.s3.endpoint", "http://127.0.0.1:" + s3.getAddress().getPort(),
                "veilsearch.s3.bucket", "bucket",
                "veilsearch.s3.access-key", "test",
                "veilsearch.s3.secret-key", "only-for-tests",
                "veilsearch.limits.document-size", "1GB");
        try (Rig rig = new Rig(folder.resolve("rig"), settings)) {
            try (BlobStore.Upload upload = rig.bean(BlobStore.class).create(Ids.random())) {
                upload.write(new byte[(17 << 20) + 1], 0, (17 << 20) + 1);
                upload.write(new byte[16 << 20], 0, 16 << 20);
                upload.finish();
            }
            assertThat(partSizes).containsExactly(16L << 20, 16L << 20, (1L << 20) + 1);

            DocumentCollection cases = rig.create(Scheme.COMPACT);
            String id = cases.add(WithRig.file("kept", "gas"));
            deniedMethod = "PUT";
            assertThatThrownBy(() -> cases.add(WithRig.file("a", "gas")))
                    .isInstanceOfSatisfying(
                            ServiceException.class, e -> assertThat(e.code()).isEqualTo("storage-failed"))
                    .hasMessageContainingAll("403 AccessDenied", "permissions");
            FaultsTest.awaitReadiness(rig, 503);
            deniedMethod = "";
            FaultsTest.awaitReadiness(rig, 200);

            deniedMethod = "GET";
            assertThatThrownBy(() -> rig.api(cases).readDocuments(List.of(new DocumentId(id)), false, 1))
                    .as("a document that may not be read is not damaged")
                    .hasMessageContainingAll("403 AccessDenied", "permissions");

            elsewhere = true;
            assertRefused(settings, "301 PermanentRedirect, and the bucket is in eu-west-1");
        } finally {
            s3.stop(0);
        }
    }

    @Test
    void theAwsSdkFindsWhatItLoadsForAWebIdentity() {
        assertThatNoException()
                .isThrownBy(() -> Class.forName(
                        "software.amazon.awssdk.services.sts.internal.StsWebIdentityCredentialsProviderFactory"));
    }

    @Test
    void aPostgresThatIsFullOrTakenOrReadOnly() throws SQLException {
        Map<String, String> settings = Storage.SHARED.settings();
        String url = settings.get("veilsearch.catalog.url");
        String password = settings.get("veilsearch.catalog.password");
        String user = url.substring(url.indexOf('=') + 1);
        try (Connection connection =
                        DriverManager.getConnection(url, settings.put("veilsearch.catalog.user", user), password);
                Statement admin = connection.createStatement()) {
            admin.execute("CREATE ROLE %1$s LOGIN PASSWORD '%2$s' CONNECTION LIMIT 0; ALTER SCHEMA %1$s OWNER TO %1$s"
                    .formatted(user, password));
            assertRefused(settings, "too many connections");

            admin.execute("ALTER ROLE " + user + " CONNECTION LIMIT -1; CREATE TABLE invoices (id INT)");
            assertRefused(settings, "create an empty schema");
            admin.execute("DROP TABLE invoices");

            try (Rig rig = new Rig(folder.resolve("rig"), settings)) {
                DocumentCollection cases = rig.create(Scheme.COMPACT);
                DocumentCollection twice = rig.builder(rig.address())
                        .connection(ConnectionOptions.defaults().withAttempts(2))
                        .build()
                        .open(cases.name());
                admin.execute("ALTER ROLE " + user + " SET default_transaction_read_only = on");
                admin.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = '" + user + "'");
                FaultsTest.awaitReadiness(rig, 503);
                assertThatThrownBy(() -> twice.add(WithRig.file("a", "gas")))
                        .hasMessageContaining("catalog is read-only");

                // The sessions that are open stay read-only, as those to an old primary would.
                admin.execute("ALTER ROLE " + user + " RESET default_transaction_read_only");
                FaultsTest.awaitReadiness(rig, 200);
                cases.add(WithRig.file("a", "gas"));
                assertThat(Rig.find(cases, "gas")).containsExactly("a");
            }
        }
    }

    private void assertRefused(Map<String, String> settings, String expected) {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(Map.of("server.port", "0", "logging.level.org.springframework.boot", "off"));
        assertThatThrownBy(() -> VeilsearchService.start(folder.resolve("data"), Rig.secret("token"), all)
                        .close())
                .hasMessageContaining(expected)
                .hasMessageNotContaining("baseline");
    }

    /** Keeps nothing, and answers as Amazon's reference says. */
    private void answerAsS3(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            String method = exchange.getRequestMethod();
            if (String.valueOf(exchange.getRequestURI().getQuery()).contains("partNumber")) {
                partSizes.add(Long.valueOf(exchange.getRequestHeaders().getFirst("x-amz-decoded-content-length")));
            }
            int status = elsewhere ? 301 : method.equals(deniedMethod) ? 403 : 200;
            String body = status == 200
                    ? method.equals("POST") ? "<Result><UploadId>1</UploadId></Result>" : ""
                    : "<Error><Code>" + (elsewhere ? "PermanentRedirect" : "AccessDenied") + "</Code></Error>";
            if (elsewhere) {
                exchange.getResponseHeaders().add("x-amz-bucket-region", "eu-west-1");
            }
            exchange.sendResponseHeaders(status, body.isEmpty() ? -1 : body.length());
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }
}
