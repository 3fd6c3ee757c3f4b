package org.veilsearch.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Rig;
import tools.jackson.databind.json.JsonMapper;

/** Inviting, sending, absorbing, sharing, revoking and dropping over REST, and the health check. */
class AccessRoutesTest extends WithGateway {

    @Test
    void anInvitationSendsUntilItIsCancelledAndTheInboxIsAbsorbed() {
        create("peks");
        String invitation = json(post(main, base + "/invitations", "{\"label\": \"desk\"}"), 201)
                .get("invitation")
                .asString();
        String file = part("file", "tip.txt", "the ledger");
        json(send(part("invitation", "tips.invitation", invitation), part("keyword", null, "urgent"), file), 201);
        assertThat(search("q=urgent").at("/hits/0/invitation").asString()).isEqualTo("desk");
        assertThat(detail(send(file), 400)).contains("\"invitation\"");
        assertProblem(send(part("invitation", null, "hello"), file), 400, "invalid-request");
        assertThat(detail(post(main, base + "/invitations", "{\"address\": \"no url\"}"), 400))
                .contains("plain URL");

        String id = json(get(main, base + "/invitations"), 200).at("/0/id").asString();
        assertThat(delete(main, base + "/invitations/" + id).statusCode()).isEqualTo(204);
        assertProblem(delete(main, base + "/invitations/" + id), 404, "unknown-object");
        assertThat(detail(send(part("invitation", null, invitation), file), 502))
                .contains("cancelled");

        String target = rig.newName();
        json(post(main, "/api/collections", "{\"name\": \"" + target + "\"}"), 201);
        String absorb = "/api/collections/" + target + "/absorb";
        String move = "{\"inbox\": \"" + name + "\", \"move\": true}";
        assertProblem(
                post(issue("{\"collections\": [\"" + target + "\"], \"readOnly\": false}"), absorb, move),
                403,
                "forbidden");
        assertThat(json(post(main, absorb, move), 200).findValuesAsString("status"))
                .containsExactly("added");
        assertThat(Rig.find(rig.client().open(target), "ledger")).containsExactly("tip.txt");
        assertThat(names(search("q=urgent"))).isEmpty();
    }

    @Test
    void anAnonymousSendersDocumentTakesAKeywordThatAGrantThenCounts() {
        json(
                post(
                        main,
                        "/api/collections",
                        "{\"name\": \"" + name + "\", \"scheme\": \"peks\", \"shareable\": true}"),
                201);
        String invitation = json(post(main, base + "/invitations", "{}"), 201)
                .get("invitation")
                .asString();
        byte[] form = (part("invitation", null, invitation) + part("file", "by-ann.txt", "the ledger") + "--cut--\r\n")
                .getBytes(UTF_8);
        String id = json(
                        main.send(
                                "POST",
                                "/api/send?anonymous=true",
                                form,
                                "Content-Type",
                                "multipart/form-data; boundary=cut"),
                        201)
                .get("id")
                .asString();
        String keywords = base + "/documents/" + id + "/keywords";
        assertProblem(post(main, keywords, "{}"), 400, "invalid-request");
        assertThat(post(main, keywords, "{\"keywords\": [\"invoice\"]}").statusCode())
                .isEqualTo(204);

        assertThat(names(search("q=invoice"))).singleElement().asString().doesNotContain("by-ann");
        assertThat(search("q=invoice").at("/hits/0/sentBy").asString()).isEqualTo("invitation");
        String identity = new String(Identity.of(() -> SecretBytes.random(32)).encodeAsText(), UTF_8);
        String grant =
                JsonMapper.shared().writeValueAsString(Map.of("identity", identity, "keywords", List.of("invoice")));
        assertThat(json(post(main, base + "/grants", grant), 201)
                        .get("documents")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void aGrantReadsUntilItIsRevoked() {
        json(post(main, "/api/collections", "{\"name\": \"" + name + "\", \"shareable\": true}"), 201);
        json(upload(main, "", part("file", "a.txt", "gas")), 201);
        assertThat(names(search("q=gas"))).containsExactly("a.txt");
        SecretBytes key = SecretBytes.random(32);
        Identity identity = Identity.of(() -> key);
        Function<String, String> naming = fingerprint -> JsonMapper.shared()
                .writeValueAsString(Map.of(
                        "identity",
                        new String(identity.encodeAsText(), UTF_8),
                        "recipient",
                        fingerprint,
                        "label",
                        "auditor"));
        assertThat(detail(post(main, base + "/grants", naming.apply("0000")), 400))
                .contains("another fingerprint");
        assertProblem(post(main, base + "/grants", "{\"identity\": \"hello\"}"), 400, "invalid-request");
        for (String route : List.of("/grants", "/invitations", "/upgrade")) {
            assertProblem(
                    post(issue("{\"readOnly\": false}"), base + route, naming.apply(identity.fingerprint())),
                    403,
                    "forbidden");
        }
        assertThat(json(get(main, base + "/grants"), 200)).isEmpty();

        String grant = json(post(main, base + "/grants", naming.apply(identity.fingerprint())), 201)
                .get("grant")
                .asString();
        assertThat(json(get(main, base + "/grants"), 200).findValuesAsString("label"))
                .containsExactly("auditor");
        try (Veilsearch recipient = Veilsearch.builder(Grant.decode(grant.getBytes(UTF_8)))
                .masterKey(() -> key)
                .temporaryState()
                .build()) {
            DocumentCollection shared = recipient.open(name);
            assertThat(Rig.find(shared, "gas")).containsExactly("a.txt");
            assertThat(json(delete(main, base + "/grants/" + identity.fingerprint()), 200)
                            .get("epoch")
                            .asInt())
                    .isEqualTo(2);
            assertThatThrownBy(() -> shared.search("gas")).hasMessageContaining("revoked");
        }
        assertThat(names(search("q=gas")))
                .as("the owner's search, across the rotation")
                .containsExactly("a.txt");
    }

    @Test
    void healthNeedsNoTokenAndFollowsTheService() throws IOException {
        RawHttp anyone = new RawHttp(gateway.address(), "");
        assertThat(json(get(anyone, "/health"), 200)).hasToString("{\"status\":\"UP\"}");
        assertThat(anyone.statusLine("/health", "pod.example.org")).contains(" 200");
        rig.tap.refuse(1, 418, "");
        assertProblem(get(anyone, "/health"), 503, "service-failed");
        json(get(anyone, "/health"), 200);
    }

    private HttpResponse<byte[]> send(String... parts) {
        return main.send(
                "POST",
                "/api/send",
                (String.join("", parts) + "--cut--\r\n").getBytes(UTF_8),
                "Content-Type",
                "multipart/form-data; boundary=cut");
    }
}
