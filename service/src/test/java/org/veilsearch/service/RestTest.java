package org.veilsearch.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.sdk.AccessControl;
import org.veilsearch.sdk.CollectionInfo;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.TokenRole;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.sharing.SignedGrant;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The routes as any HTTP client sees them: who may call what, and how they fail. */
class RestTest extends WithRig {

    private static final String ID = "0".repeat(32);
    private static final String BYTES = "application/octet-stream";
    private static final String JSON = "application/json";

    private static final Set<String> SENDERS =
            Set.of("GET", "GET /{name}", "POST /{name}/documents", "GET /{name}/documents/room");
    private static final Set<String> READERS = Set.of(
            "GET",
            "GET /{name}",
            "GET /{name}/documents",
            "POST /{name}/documents/read",
            "GET /{name}/documents/{id}/original",
            "GET /{name}/segments/{id}",
            "GET /{name}/manifest",
            "GET /{name}/grant",
            "GET /{name}/ledger",
            "POST /{name}/ledger/receipts/read",
            "POST /{name}/search/hxt",
            "POST /{name}/search/peks",
            "POST /{name}/search/ranked");

    /** The routes come from OpenAPI, so a new one is closed to senders and readers unless it is listed above. */
    @Test
    void eachRouteLetsInOnlyItsRoles() {
        String name = rig.create(Scheme.PEKS).name();
        String stranger = token(rig.create(Scheme.PEKS).name(), "OWNER");
        String sender = token(name, "SENDER");
        String reader = token(name, "READER");
        DocumentCollection doomed = rig.createShareable(Scheme.PEKS);
        String owner = token(doomed.name(), "OWNER");
        rig.client().creators().give("shop", doomed.name());
        String creator = new String(rig.client().creators().issueToken("shop").expose(), UTF_8);
        Keyring bob = Keyring.generate();
        Grant grant =
                doomed.access().share(Identity.of(bob), ShareOptions.defaults().withKeywords(List.of("gas")));
        String recipient = new String(
                SignedGrant.verify(grant.encode()).open(bob.load()).token().expose(), UTF_8);
        String withdrawn = token(name, "OWNER");
        AccessControl access = rig.client().open(name).access();
        access.tokens().stream()
                .filter(each -> each.role() == TokenRole.OWNER)
                .forEach(each -> access.withdrawToken(each.id()));
        String expired = new String(
                access.issueToken(TokenRole.OWNER, "", rig.now().plusSeconds(60))
                        .expose(),
                UTF_8);
        rig.maintainAfter(Duration.ofMinutes(2));
        List<String> routes = new ArrayList<>();
        json(call("GET", "/v3/api-docs", "", JSON, ""))
                .get("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, operation) -> {
                    routes.add((method.toUpperCase(Locale.ROOT) + " " + path.replace("/v1/collections", "")).strip());
                    assertThat(operation.has("summary")
                                    && operation.get("responses").has("default"))
                            .as(path)
                            .isTrue();
                    assertThat(operation.path("parameters").findValuesAsString("name"))
                            .as(path)
                            .filteredOn(Set.of("name", "collection", "caller", "heap")::contains)
                            .isEqualTo(path.contains("{name}") ? List.of("name") : List.of());
                }));
        assertThat(routes).hasSizeGreaterThanOrEqualTo(33).containsAll(READERS);
        // Any token may ask for the protocol.
        routes.remove("GET /v1/protocol");
        // Dropping ends the tokens, so it goes last.
        routes.sort(Comparator.comparing("DELETE /{name}"::equals));
        for (String route : routes) {
            String method = route.split(" ", -1)[0];
            boolean forAdmin = route.contains("/v1/");
            String path = (forAdmin ? "" : "/v1/collections")
                    + route.substring(method.length())
                            .strip()
                            .replace("{name}", name)
                            .replace("{creator}", "shop")
                            .replace("{id}", ID);
            Stream.of("", sender + "x", withdrawn, expired)
                    .forEach(token -> assertProblem(call(method, path, token, BYTES, ""), 401, "unknown-token"));
            String doomedPath = path.replace("/" + name, "/" + doomed.name());
            assertThat(call(method, doomedPath, recipient, BYTES, "").statusCode() != 403)
                    .as(route)
                    .isEqualTo(READERS.contains(route));
            assertThat(call(method, doomedPath, creator, BYTES, "").statusCode() != 403)
                    .as(route)
                    .isEqualTo(!forAdmin);
            assertThat(call(method, path, creator, BYTES, "").statusCode() != 403)
                    .as(route)
                    .isEqualTo(route.equals("GET") || route.equals("PUT /{name}"));
            assertThat(call(method, doomedPath, owner, BYTES, "").statusCode() != 403)
                    .as(route)
                    .isEqualTo(!forAdmin && !route.equals("PUT /{name}"));
            assertThat(call(method, path, sender, BYTES, "").statusCode() != 403)
                    .as(route)
                    .isEqualTo(SENDERS.contains(route));
            assertThat(call(method, path, reader, BYTES, "").statusCode() != 403)
                    .as(route)
                    .isEqualTo(READERS.contains(route));
            assertThat(call(method, path, stranger, BYTES, "").statusCode() != 403)
                    .as(route)
                    .isEqualTo(route.equals("GET"));
        }
        assertThat(json(call("GET", "/v1/collections", sender, JSON, ""))).isEmpty();
        assertThat(json(call("GET", "/v1/collections", reader, JSON, ""))).hasSize(1);
        assertThat(json(call("GET", "/v1/collections/" + name, sender, JSON, ""))
                        .get("sealedKeys")
                        .asString())
                .isEmpty();
    }

    @Test
    void anOwnersTokenRunsItsCollectionAndCreatesNone() {
        String name = rig.create(Scheme.COMPACT).name();
        String token = token(name, "OWNER");
        Veilsearch owner = Veilsearch.builder(rig.address(), Rig.secret(token))
                .masterKey(rig.keyring)
                .build();
        owner.open(name).add(file("a", "gas"));
        assertThat(owner.list())
                .singleElement()
                .extracting(CollectionInfo::documents)
                .isEqualTo(1L);
        assertThatThrownBy(() -> owner.create("another", CollectionOptions.of(Scheme.COMPACT)))
                .hasMessageContaining("does not allow");
        assertProblem(
                call("POST", "/v1/collections/" + name + "/tokens", token, JSON, "{\"role\":\"ADMIN\",\"label\":\"\"}"),
                400,
                "invalid-request");
        String upload = "/v1/collections/" + name + "/documents?count=1&batch=" + ID + "&lease=" + ID;
        assertProblem(call("POST", upload, token(name, "SENDER"), BYTES, ""), 403, "forbidden");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET   | /absent                              | json  |                 | 404 | unknown-collection
            PUT   | /new                                 | json  | {               | 400 | invalid-request
            PUT   | /new                                 | json  | {"keywords":0}  | 400 | invalid-request
            PUT   | /new                                 | bytes | x               | 415 | invalid-request
            PATCH | /TEXT                                | json  | {}              | 405 | invalid-request
            GET   | /TEXT/nothing                        | json  |                 | 404 | invalid-request
            GET   | /TEXT/segments/ID                    | json  |                 | 404 | unknown-object
            GET   | /TEXT/segments/x                     | json  |                 | 400 | invalid-request
            GET   | /TEXT/documents?after=x              | json  |                 | 400 | invalid-request
            GET   | /TEXT/documents/ID/original          | json  |                 | 404 | unknown-object
            POST  | /TEXT/search/hxt                     | bytes | x               | 409 | wrong-scheme
            POST  | /TEXT/documents/remove               | json  | {"documents":[]} | 409 | wrong-scheme
            POST  | /TEXT/documents?batch=ID&count=1     | bytes | x               | 400 | invalid-request
            POST  | /INBOX/documents?batch=ID&count=1    | bytes | x               | 400 | invalid-request
            POST  | /INBOX/documents?batch=ID&count=1    | bytes | xxxxxxxx        | 413 | too-large
            POST  | /INBOX/documents?batch=ID&count=9999 | bytes | x               | 400 | invalid-request
            GET   | /INBOX/documents/room?bytes=-1       | json  |                 | 400 | invalid-request
            POST  | /INBOX/search/peks                   | bytes | x               | 400 | invalid-request
            GET   | /INBOX/manifest                      | json  |                 | 409 | wrong-scheme
            """)
    void badRequestsGetProblemDetailsAndStoreNothing(
            String method, String path, String type, String body, int status, String code) {
        String filled = path.contains("INBOX")
                ? path.replace("INBOX", rig.create(Scheme.PEKS).name())
                : path.replace("TEXT", rig.create(Scheme.COMPACT).name());
        Set<Path> stored = rig.blobsOf(() -> assertProblem(
                call(
                        method,
                        "/v1/collections" + filled.replace("ID", ID),
                        Rig.ADMIN_TOKEN,
                        type.equals("json") ? JSON : BYTES,
                        body == null ? "" : body),
                status,
                code));
        assertThat(stored).isEmpty();
    }

    @Test
    void aClientThatAsksTheServiceToSearchCompactIsToldToUpgrade() {
        String name = rig.create(Scheme.COMPACT).name();
        HttpResponse<String> answer =
                call("POST", "/v1/collections/" + name + "/search/compact", token(name, "READER"), BYTES, "x");

        assertProblem(answer, 400, "invalid-request");
        assertThat(answer.body()).contains("upgrade this Veilsearch client");
    }

    @Test
    void aBodyThatIsReadIntoMemoryMustStateItsLength() {
        String path = "/v1/collections/" + rig.create(Scheme.PEKS).name() + "/search/peks";
        HttpRequest chunked = HttpRequest.newBuilder(rig.address().resolve(path))
                .POST(HttpRequest.BodyPublishers.fromPublisher(HttpRequest.BodyPublishers.ofString("x")))
                .headers("Content-Type", BYTES, "Authorization", "Bearer " + Rig.ADMIN_TOKEN)
                .build();

        assertProblem(
                RawHttp.CLIENT
                        .sendAsync(chunked, HttpResponse.BodyHandlers.ofString())
                        .join(),
                411,
                "length-required");
    }

    @Test
    void onlyHealthAndTheDescriptionNeedNoToken() {
        assertThat(json(call("GET", "/actuator/health", "", JSON, ""))
                        .get("status")
                        .asString())
                .isEqualTo("UP");
        assertProblem(call("GET", "/actuator/env", "", JSON, ""), 401, "unknown-token");
        assertProblem(call("GET", "/actuator/env", Rig.ADMIN_TOKEN, JSON, ""), 403, "forbidden");
    }

    private static String token(String collection, String role) {
        String request = "{\"role\":\"" + role + "\",\"label\":\"\"}";
        return json(call("POST", "/v1/collections/" + collection + "/tokens", Rig.ADMIN_TOKEN, JSON, request))
                .get("token")
                .asString();
    }

    private static void assertProblem(HttpResponse<String> response, int status, String code) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        assertThat(response.headers().firstValue("Content-Type").orElseThrow()).startsWith("application/problem+json");
        assertThat(json(response).get("code").asString()).isEqualTo(code);
        assertThat(json(response).get("detail").asString()).isNotBlank().doesNotContain("Exception", "null");
    }

    private static JsonNode json(HttpResponse<String> response) {
        return JsonMapper.shared().readTree(response.body());
    }

    private static HttpResponse<String> call(String method, String path, String token, String type, String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(rig.address().resolve(path))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .header("Content-Type", type);
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        return RawHttp.CLIENT
                .sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
