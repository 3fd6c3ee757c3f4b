package org.veilsearch.service;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.TokenRole;
import org.veilsearch.service.internal.settings.Settings;
import org.veilsearch.service.internal.settings.UnknownVariables;
import org.veilsearch.testing.Checkout;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Storage;
import org.veilsearch.testing.WithRig;

/** Settings, TLS, metrics and the audit log. */
class OperationsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            veilsearch.limits.term         | 5                       | no setting veilsearch.limits.term
            catalog.password               | hush                    | write veilsearch.catalog.password
            audit-log-size                 | 0                       | write veilsearch.audit-log-size
            veilsearch.data                | elsewhere               | --data
            veilsearch.grace               | soon                    | veilsearch.grace has the wrong form
            veilsearch.limits.request-size | 1GB                     | up to 64MB
            veilsearch.catalog.url         | postgres://user:hush@db | jdbc:postgresql://HOST
            veilsearch.s3.bucket           | b                       | veilsearch.s3.access-key
            veilsearch.s3.secret-key       | hush                    | veilsearch.s3.bucket
            veilsearch.oidc.issuer         | https://issuer.invalid  | veilsearch.oidc.audience
            server.ssl.certificate         | absent.pem              | server.ssl.certificate
            """)
    void aWrongSettingIsNamedInOneLine(String setting, String value, String expected) {
        assertRefused(new HashMap<>(Map.of(setting, value)), expected);
    }

    @Test
    void aTimeWithoutAUnitIsSecondsAndTheStoresAreLogged() {
        try (LogLines log = new LogLines()) {
            try (Rig rig = new Rig(folder, Map.of("veilsearch.grace", "3600"))) {
                assertThat(rig.bean(Settings.class).grace()).hasHours(1);
                assertThat(log.text())
                        .contains(
                                "SQLite in " + rig.data,
                                rig.data.resolve("blobs").toString());
            }
        }
    }

    @Test
    void aVariableIsASettingOrAnotherProgramsOrRefused() throws IOException {
        Map<String, String> fine = new HashMap<>(Map.of(
                "VEILSEARCH_S3_ACCESSKEY", "a",
                "VEILSEARCH_ALLOWPLAINHTTP", "true",
                "VEILSEARCH_ALLOW_PLAIN_HTTP", "true",
                "VEILSEARCH_LIMITS_SENDER_RATE", "1",
                "VEILSEARCH_PORT", "tcp://10.0.0.1:8470",
                "VEILSEARCH_CATALOG_SERVICE_PORT_SQL", "5432",
                "VEILSEARCH_PORT_8470_TCP_ADDR", "10.0.0.1"));
        for (Path page : Rig.files(Checkout.ROOT.resolve("docs"))) {
            Pattern.compile("VEILSEARCH_\\w*[A-Z]")
                    .matcher(Files.readString(page, ISO_8859_1))
                    .results()
                    .forEach(variable -> fine.put(variable.group(), "as the manual says"));
        }
        assertThatNoException().isThrownBy(() -> UnknownVariables.refuse(fine));
        for (String wrong : List.of("CATALOG_URI", "CATALOGURL", "CATALOG", "DATABASE_URL", "PORT", "S3_SECRET")) {
            assertThatThrownBy(() -> UnknownVariables.refuse(Map.of("VEILSEARCH_" + wrong, "hush")))
                    .hasMessageContaining("variable VEILSEARCH_" + wrong + ";")
                    .hasMessageNotContaining("hush");
        }
    }

    @Test
    void aWrongStoreIsNamedToo() {
        Map<String, String> settings = Storage.SHARED.settings();
        try (Rig rig = new Rig(folder.resolve("rig"), settings)) {
            rig.create(Scheme.COMPACT).add(WithRig.file("a", "gas"));
        }
        Map.of(
                        "veilsearch.catalog.password",
                        "veilsearch.catalog.url, user and password",
                        "veilsearch.s3.secret-key",
                        "S3 answered 403",
                        "veilsearch.s3.prefix",
                        "not in this store")
                .forEach((setting, expected) -> {
                    Map<String, String> wrong = new HashMap<>(settings);
                    wrong.put(setting, "hush");
                    assertRefused(wrong, expected);
                });
    }

    @Test
    void tlsTakesOnlyATrustedCertificate() throws IOException, GeneralSecurityException {
        Path store = folder.resolve("tls.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "SAN=ip:127.0.0.1",
                        "-keystore",
                        store.toString(),
                        "-storepass",
                        "only-for-tests")
                .start()
                .onExit()
                .join();
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(KeyStore.getInstance(store.toFile(), "only-for-tests".toCharArray()));
        SSLContext trusting = SSLContext.getInstance("TLS");
        trusting.init(null, trust.getTrustManagers(), null);
        try (Rig rig = new Rig(
                folder,
                Map.of("server.ssl.key-store", store.toString(), "server.ssl.key-store-password", "only-for-tests"))) {
            assertThat(rig.address()).hasScheme("https");
            rig.builder(rig.address())
                    .connection(ConnectionOptions.defaults().withSslContext(trusting))
                    .build()
                    .ping();
            assertThatThrownBy(rig.builder(rig.address()).build()::ping)
                    .hasMessageContainingAll("is not trusted", "certification", "javax.net.ssl.trustStore");
            URI otherName = URI.create("https://localhost:" + rig.address().getPort());
            assertThatThrownBy(rig.builder(otherName)
                            .connection(ConnectionOptions.defaults().withSslContext(trusting))
                            .build()::ping)
                    .hasMessageContainingAll("is not trusted", "localhost found");
            URI plain = URI.create("http://127.0.0.1:" + rig.address().getPort());
            assertThatThrownBy(rig.builder(plain).build()::ping).hasMessageContaining("needs https");
        }
    }

    @Test
    void metricsNeedATokenAndTheAuditLogHoldsNone() throws IOException {
        try (Rig rig = new Rig(folder.resolve("100% (odd)"), Map.of("veilsearch.metrics-token", "for-metrics"))) {
            DocumentCollection inbox = rig.create(Scheme.PEKS);
            inbox.access().invite("branch office").send(WithRig.file("a", "gas"));
            inbox.search("gas");
            String owners =
                    new String(inbox.access().issueToken(TokenRole.OWNER, "").expose(), UTF_8);
            BiFunction<String, String, HttpResponse<byte[]>> get =
                    (token, path) -> new RawHttp(rig.address(), token).send("GET", path, new byte[0]);

            rig.client().creators().issueToken("shop");
            rig.client().creators().give("shop", inbox.name());
            assertThat(get.apply(Rig.ADMIN_TOKEN, "/v1/creators/" + owners + "/tokens")
                            .statusCode())
                    .isEqualTo(200);

            assertThat(get.apply(owners, "/v1/protocol").statusCode()).isEqualTo(200);
            assertThat(get.apply("", "/actuator/prometheus").statusCode()).isEqualTo(401);
            assertThat(get.apply(owners, "/actuator/prometheus").statusCode()).isEqualTo(403);
            assertThat(get.apply("for-metrics", "/v1/collections/" + owners).statusCode())
                    .isEqualTo(403);
            assertThat(get.apply("for-metrics", "/actuator/prometheus").body())
                    .asString(UTF_8)
                    .contains("/v1/collections/{name}/search/peks", "veilsearch_problems_total");
            rig.whileStopped(() -> {});
            String log = Files.readString(
                    Rig.files(rig.data.resolve("audit")).iterator().next());
            assertThat(log)
                    .containsPattern(
                            "\"label\":\"branch office\".*\"POST\",\"path\":\"/v1/collections/\\w+/documents\",\"status\":200")
                    .containsPattern("\"who\":\"admin\".*search/peks")
                    .contains(
                            "/v1/protocol", "/v1/creators/shop/tokens", "/v1/creators/shop/collections/" + inbox.name())
                    .doesNotContain("vs_", Rig.ADMIN_TOKEN, "for-metrics");
            assertThat(log.lines()).allMatch(line -> line.length() < 300);
        }
    }

    private void assertRefused(Map<String, String> settings, String expected) {
        settings.putAll(Map.of("server.port", "0", "logging.level.org.springframework.boot", "off"));
        assertThatThrownBy(() -> VeilsearchService.start(folder.resolve("data"), Rig.secret("token"), settings)
                        .close())
                .isInstanceOf(VeilsearchException.class)
                .message()
                .hasLineCount(1)
                .contains(expected)
                .doesNotContain("hush");
    }
}
