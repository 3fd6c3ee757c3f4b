package org.veilsearch.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.sdk.CollectionInfo;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** The tokens of an OpenID provider, which is a mock on loopback. */
@SuppressWarnings("JavaUtilDate")
class IdentityProviderTest {
    private static final AtomicInteger FETCHES = new AtomicInteger();
    private static final RSAKey KEY = newKey("1");
    private static volatile boolean away;
    private static HttpServer provider;
    private static String issuer;
    private static Rig rig;

    @TempDir
    static Path folder;

    /** The provider is away while the service starts, which must not stop it. */
    @BeforeAll
    static void start() throws IOException {
        provider = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        issuer = "http://127.0.0.1:" + provider.getAddress().getPort();
        provider.createContext("/", exchange -> {
            boolean keys = exchange.getRequestURI().getPath().equals("/keys");
            FETCHES.addAndGet(keys ? 1 : 0);
            byte[] body = (keys
                            ? new JWKSet(KEY).toString()
                            : "{\"issuer\": \"%s\", \"jwks_uri\": \"%s/keys\"}".formatted(issuer, issuer))
                    .getBytes(UTF_8);
            exchange.sendResponseHeaders(away ? 503 : 200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        provider.start();
        away = true;
        rig = new Rig(folder, settings(issuer));
        away = false;
        client(signed(claims())).ping();
    }

    @AfterAll
    static void stop() {
        rig.close();
        provider.stop(0);
    }

    @Test
    void nestedClaimsMapToTheSameRoles() {
        List<String> names = Stream.generate(() -> rig.create(Scheme.COMPACT).name())
                .limit(3)
                .toList();
        Veilsearch user = client(signed(claims("owner:" + names.get(0), "reader:" + names.get(1))));
        user.open(names.get(0)).add(WithRig.file("a", "gas"));
        assertThat(user.list()).extracting(CollectionInfo::name).isEqualTo(names.subList(0, 2));
        assertThatThrownBy(() -> user.open(names.get(1)).add(WithRig.file("a", "gas")))
                .hasMessageContaining("does not allow");
        assertThatThrownBy(() -> user.open(names.get(2))).hasMessageContaining("does not allow");
        assertThat(client(signed(claims().claim("realm_access.roles", "other admin")))
                        .list())
                .as("a claim whose own name has a dot")
                .hasSize(3);

        Veilsearch shop = client(signed(claims("creator:shop")));
        shop.create("orders", CollectionOptions.of(Scheme.COMPACT)).add(WithRig.file("a", "gas"));
        assertThat(shop.list()).extracting(CollectionInfo::name).containsExactly("orders");
    }

    @Test
    void onlyACurrentAccessTokenForThisServiceCountsAndTheLogSaysWhy() {
        client(signed(claims().claim("typ", "Bearer").claim("nonce", "n"))).ping();
        client(signed(claims().claim("nonce", "n"), KEY, "at+jwt")).ping();
        try (LogLines log = new LogLines()) {
            List<String> bad = List.of(
                    signed(claims().audience("another")),
                    signed(claims().claim("typ", "ID")),
                    signed(claims().claim("token_use", "id")),
                    signed(claims().claim("at_hash", "h")),
                    signed(claims().issuer(issuer + "/another")),
                    signed(claims().expirationTime(null)),
                    signed(claims().expirationTime(new Date(0))),
                    signed(claims(), newKey("1"), "JWT"),
                    new PlainJWT(claims().build()).serialize());
            bad.forEach(IdentityProviderTest::assertRefused);
            assertThat(log.text()).contains("aud claim", "no access token").doesNotContain(bad);
        }
    }

    @Test
    void unknownKeysAndAnOutageLockNobodyOut() {
        int before = FETCHES.get();
        away = true;
        try {
            for (int id = 2; id < 6; id++) {
                assertRefused(
                        signed(claims(), new RSAKey.Builder(KEY).keyID("" + id).build(), "JWT"));
                client(signed(claims())).ping();
                away = false;
            }
        } finally {
            away = false;
        }
        assertThat(FETCHES.get() - before).isLessThan(3);
    }

    @Test
    void aLargeTokenWorksAndAHugeOneIsNamed() {
        client(signed(claims().claim("groups", "g".repeat(12_000)))).ping();
        assertThatThrownBy(client(signed(claims().claim("groups", "g".repeat(30_000))))::ping)
                .hasMessageContaining("max-http-request-header-size");
    }

    @Test
    void anIssuerThatTheProviderDoesNotNameStopsTheStart() {
        Map<String, String> wrong = settings(issuer + "/another");
        wrong.put("logging.level.org.springframework.boot", "off");
        assertThatThrownBy(() -> VeilsearchService.start(folder.resolve("wrong"), Rig.secret("token"), wrong)
                        .close())
                .hasMessageContaining("check veilsearch.oidc.issuer");
    }

    private static Map<String, String> settings(String named) {
        return new HashMap<>(Map.of(
                "server.port", "0",
                "veilsearch.oidc.issuer", named,
                "veilsearch.oidc.audience", "veilsearch",
                "veilsearch.oidc.claim", "realm_access.roles"));
    }

    private static void assertRefused(String token) {
        assertThatThrownBy(client(token)::ping).hasMessageContaining("does not accept the token");
    }

    private static Veilsearch client(String token) {
        return Veilsearch.builder(rig.address(), token)
                .masterKey(rig.keyring)
                .temporaryState()
                .build();
    }

    private static JWTClaimsSet.Builder claims(String... roles) {
        return new JWTClaimsSet.Builder()
                .issuer(issuer)
                .audience("veilsearch")
                .subject("fictional")
                .expirationTime(Date.from(Instant.now().plusSeconds(600)))
                .claim("realm_access", Map.of("roles", roles.length == 0 ? List.of("admin") : List.of(roles)));
    }

    private static RSAKey newKey(String id) {
        return assertDoesNotThrow(() -> new RSAKeyGenerator(2048).keyID(id).generate());
    }

    private static String signed(JWTClaimsSet.Builder claims) {
        return signed(claims, KEY, "JWT");
    }

    private static String signed(JWTClaimsSet.Builder claims, RSAKey key, String type) {
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256)
                        .keyID(key.getKeyID())
                        .type(new JOSEObjectType(type))
                        .build(),
                claims.build());
        assertDoesNotThrow(() -> token.sign(new RSASSASigner(key)));
        return token.serialize();
    }
}
