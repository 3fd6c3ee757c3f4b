package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Rig;

/**
 * What the first release stored opens, whole, and can be built on. Its files are in {@code fixtures/1}, and are never
 * written again. All their content is fictional.
 */
class FixturesTest extends WithFixtures {
    private static final Path FIXTURES = Path.of("src/test/resources/fixtures/1");
    private static final List<String> FULL_TEXT = List.of("compact", "local", "hxt");
    private static final List<String> INBOXES = List.of("peks", "ranked", "ranked-paillier");
    private static final Map<String, String> DOCUMENTS = Map.of(
            "price.txt", "The natural gas price rose. Gas is dear, and so is a café in Straße.",
            "turbine.txt", "The turbine burns gas.");

    FixturesTest() {
        super(FIXTURES);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyCollectionOpensForItsOwnerItsRecipientAndItsSenders(boolean fromBackup) throws IOException {
        try (Rig rig = start(fromBackup)) {
            Path home = copy("owner");
            Veilsearch owner = Veilsearch.builder(rig.address(), Rig.ADMIN_TOKEN)
                    .masterKey(Keyring.open(home.resolve("keyring"), "correct horse".toCharArray()))
                    .stateFolder(home)
                    .build();
            for (String name :
                    Stream.concat(FULL_TEXT.stream(), INBOXES.stream()).toList()) {
                assertHasTheDocuments(owner.open(name));
            }
            for (String name : FULL_TEXT) {
                assertThat(Rig.find(owner.open(name), "\"natural gas\" cafe strasse pri*"))
                        .containsExactly("price.txt");
            }
            assertThat(owner.open("ranked").search("gas").hits())
                    .extracting(hit -> hit.score().orElseThrow())
                    .containsExactly(2, 1);

            Shell recipient = new Shell(copy("recipient"), rig.address());
            assertThat(recipient.find("compact", "gas")).containsExactlyInAnyOrderElementsOf(DOCUMENTS.keySet());
            recipient.succeed("verify", "compact");
            recipient.succeed("accept", FIXTURES.resolve("turbine.grant"));
            assertThat(recipient.find("peks", "turbine")).containsExactly("turbine.txt");
            recipient.fail(1, "get", "peks", "price.txt");

            if (!fromBackup) {
                buildOn(owner, recipient, rig);
            }
        }
    }

    @Test
    void theRecoveryCodeAndTheTokensStillWork() throws IOException {
        try (Rig rig = start(false)) {
            assertHasTheDocuments(Veilsearch.builder(rig.address(), Files.readString(FIXTURES.resolve("reader.token")))
                    .masterKey(Keyring.recover(
                            Files.readString(FIXTURES.resolve("recovery-code")).toCharArray()))
                    .build()
                    .open("compact"));

            try (Shell.Server gateway = new Shell(copy("owner"), rig.address()).start("gateway", "--port", 0)) {
                RawHttp portal = new RawHttp(
                        gateway.address(),
                        Files.readString(FIXTURES.resolve("gateway.token")).strip());
                assertThat(portal.send("GET", "/api/collections/hxt/search?q=turbine", new byte[0])
                                .body())
                        .asString(UTF_8)
                        .contains("turbine.txt");
            }
        }
    }

    private void buildOn(Veilsearch owner, Shell recipient, Rig rig) throws IOException {
        Document later = Document.ofText("later.txt", "A later turbine");
        for (String name : FULL_TEXT) {
            owner.open(name).add(later);
            owner.open(name).purge();
        }
        for (String name : INBOXES) {
            Invitation.decode(SecretBytes.copyOf(Files.readAllBytes(FIXTURES.resolve(name + ".invitation"))))
                    .send(later);
        }
        owner.open("compact").access().rotate();
        rig.reclaimEverything();

        for (String name : Stream.concat(FULL_TEXT.stream(), INBOXES.stream()).toList()) {
            assertThat(Rig.find(owner.open(name), "turbine")).containsExactlyInAnyOrder("turbine.txt", "later.txt");
        }
        assertThat(recipient.succeed("get", "compact", "later.txt").out()).isEqualTo("A later turbine");
        owner.open("compact")
                .access()
                .revoke(Identity.decode(Files.readAllBytes(FIXTURES.resolve("recipient.identity")))
                        .fingerprint());
        assertThat(recipient.fail(1, "search", "compact", "gas")).contains("revoked");
    }

    /** A third document, which had the word too, was removed. */
    private static void assertHasTheDocuments(DocumentCollection collection) {
        assertThat(Rig.find(collection, "gas"))
                .as(collection.name())
                .containsExactlyInAnyOrderElementsOf(DOCUMENTS.keySet());
        DOCUMENTS.forEach((file, text) ->
                assertThat(Rig.original(collection, file)).asString(UTF_8).isEqualTo(text));
        assertThat(collection.verify()).returns(2L, Report::documents).returns(List.of(), Report::problems);
    }
}
