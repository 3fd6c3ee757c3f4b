package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.CollectionInfo;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.KeyringStore;
import org.veilsearch.sdk.Kms;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.SentBy;
import org.veilsearch.sdk.TenantKeys;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.sdk.internal.segment.StagedAdds;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.testing.Rig;

/**
 * What release 0.2.0 stored opens, whole, and can be built on. Its files are in {@code fixtures/2}, and are never written
 * again. All their content is fictional.
 */
class SecondFixturesTest extends WithFixtures {
    private static final Path FIXTURES = Path.of("src/test/resources/fixtures/2");

    /** {@code local} is of the scheme hxt, and was moved from another master key. */
    static final List<String> FULL_TEXT = List.of("compact", "local", "hxt");

    static final List<String> INBOXES = List.of("peks", "ranked", "ranked-paillier");
    static final List<String> ALL =
            Stream.concat(FULL_TEXT.stream(), INBOXES.stream()).toList();

    /** It replaced a draft. */
    static final Document PRICE = Document.named("price.txt")
            .title("Fictional prices")
            .text("The natural gas price rose. Gas is dear in den Häusern.")
            .source("/fictional/price.txt")
            .field("tenant", "Acme")
            .field("amount", "1200")
            .field("cc", "Ann Sample <ann@example.org>")
            .build();

    /** In an inbox an invitation sent it, and then another with the word "gas", which was removed. Elsewhere it was updated. */
    static final Document TURBINE = Document.ofText("turbine.txt", "The turbine burns gas.");

    SecondFixturesTest() {
        super(FIXTURES);
    }

    @Test
    void theBackupHasEverything() throws IOException {
        try (Rig rig = start(true)) {
            Veilsearch owner = owner(copy("owner")).build();
            ALL.forEach(name -> assertHasTheDocuments(owner.open(name)));
            assertRecipientReads();
            assertTokensHold(rig);
        }
    }

    @Test
    void theStoreOpensAndCanBeBuiltOn() throws IOException {
        try (Rig rig = start(false)) {
            // A new device has no cache, and so reads the service's own copy of everything.
            Veilsearch owner = owner(folder.resolve("new device")).build();
            ALL.forEach(name -> assertHasTheDocuments(owner.open(name)));
            assertTokensHold(rig);
            assertThat(withToken("creator").list())
                    .extracting(CollectionInfo::name)
                    .containsExactly("hxt");

            buildOn(owner);
            rig.reclaimEverything();

            for (String name : ALL) {
                assertThat(Rig.find(owner.open(name), "turbine")).containsExactlyInAnyOrder("turbine.txt", "later.txt");
                assertThat(owner.open(name).verify().problems()).isEmpty();
            }
            assertThat(Rig.find(owner.open("compact"), "pipeline")).containsExactly("staged.txt");
            assertThat(scores(owner.open("ranked"), "burns"))
                    .as("of one text, indexed then and now")
                    .hasSize(2)
                    .containsOnly(scores(owner.open("ranked"), "burns").get(0));
            Shell recipient = new Shell(copy("recipient"), NAMED_ADDRESS);
            assertThat(recipient.find("peks", "turbine")).containsExactlyInAnyOrder("turbine.txt", "later.txt");
            owner.open("compact")
                    .access()
                    .revoke(Identity.decode(bytes("recipient.identity")).fingerprint());
            assertThat(recipient.fail(1, "search", "compact", "gas")).contains("revoked");
        }
    }

    /** A note or a cached file that is not understood would be fetched and written again. */
    @Test
    void theOwnersStateIsUsedAndStillShowsALoss() throws IOException {
        try (Rig rig = start(false)) {
            Path home = copy("owner");
            Map<Path, ByteBuffer> before = contents(home);
            List<String> paths = new CopyOnWriteArrayList<>();
            Veilsearch owner = owner(home)
                    .adjustConnection(options -> options.withListener(exchange -> paths.add(exchange.path())))
                    .build();

            for (String name : ALL) {
                assertThat(owner.remembers(name)).isTrue();
                assertThat(Rig.names(owner.open(name).list(Rig.ALL))).contains("price.txt", "turbine.txt");
            }
            assertThat(Rig.find(owner.open("compact"), "gas")).hasSize(2);
            assertThat(paths).noneMatch(path -> path.contains("/segments/") || path.contains("/documents/read"));
            assertThat(Rig.find(owner.open("ranked"), "gas")).hasSize(2);
            assertThat(contents(home)).containsAllEntriesOf(before);

            Catalog catalog = rig.bean(Catalog.class);
            long ended = catalog.number("SELECT COUNT(*) FROM ended_access WHERE collection_id IN"
                    + " (SELECT id FROM collection WHERE name = 'compact')");
            catalog.update("DELETE FROM ended_access");
            catalog.update("UPDATE document SET released_at = 1 WHERE invitation = 'branch'");
            owner.open("compact");
            assertThat(catalog.number("SELECT COUNT(*) FROM ended_access"))
                    .as("the ended tokens and grants, which the client has told again")
                    .isPositive()
                    .isEqualTo(ended);
            assertThatThrownBy(() -> owner.open("peks").list())
                    .isInstanceOf(RollbackException.class)
                    .hasMessageContaining("has lost 1 of");
        }
    }

    @Test
    void aKmsOpensATenantsKeyring() {
        assertThat(TenantKeys.of(KeyringStore.inFolder(FIXTURES.resolve("tenants")), tenant -> new FictionalKms())
                        .open("acme")
                        .load())
                .isEqualTo(ownersKeyring().load());
    }

    @Test
    void theCommandOpensASealedFheKey() {
        Shell.Result decrypted = new Shell(folder, NAMED_ADDRESS)
                .succeed(
                        "fhe",
                        "decrypt",
                        "--key",
                        FIXTURES.resolve("fhe/secret.key"),
                        "--decimal",
                        FIXTURES.resolve("fhe/minus-1200.enc"));

        assertThat(decrypted.out().strip()).isEqualTo("-1200");
    }

    private static void buildOn(Veilsearch owner) throws IOException {
        Document later = Document.ofText("later.txt", TURBINE.text());
        String[] ticket = Files.readString(FIXTURES.resolve("staged.ticket")).split(" ", -1);
        StagedAdds.of(owner.open("compact"))
                .commit(
                        new StagedAdds.Ticket(ticket[0], ticket[1], Integer.parseInt(ticket[2])),
                        AddOptions.defaults());
        for (String name : FULL_TEXT) {
            DocumentCollection collection = owner.open(name);
            collection.add(later);
            collection.update(
                    collection.find("turbine.txt").id(), DocumentUpdate.none().withField("status", "open"));
            collection.purge();
        }
        for (String name : INBOXES) {
            Invitation.decode(SecretBytes.copyOf(bytes(name + ".invitation"))).send(later);
            assertThat(owner.open(name).find("later.txt").sentBy()).hasValue(SentBy.INVITATION);
        }
        for (String name : ALL) {
            assertThat(owner.open(name).addAll(List.of(PRICE)).count(AddOutcome.Status.UNCHANGED))
                    .as(name)
                    .isOne();
        }
        owner.open("peks").access().rotate();
    }

    private static void assertHasTheDocuments(DocumentCollection collection) {
        assertThat(Rig.find(collection, "gas"))
                .as(collection.name())
                .containsExactlyInAnyOrder("price.txt", "turbine.txt");
        for (Document document : List.of(PRICE, TURBINE)) {
            assertThat(original(collection, collection.find(document.name()).id()))
                    .isEqualTo(document.text());
        }
        DocumentInfo price = collection.findBySource("/fictional/price.txt").orElseThrow();
        assertThat(price.title()).isEqualTo(PRICE.title());
        assertThat(price.fields()).containsAllEntriesOf(PRICE.fields());
        assertThat(collection.versions())
                .extracting(version -> original(collection, version.document().id()))
                .containsExactly("A draft.");
        assertThat(collection.verify()).returns(List.of(), Report::problems);
        if (collection.scheme().isInbox()) {
            assertThat(collection.list().hits())
                    .extracting(
                            hit -> hit.document().name(),
                            hit -> hit.document().sentBy().orElseThrow(),
                            hit -> hit.document().invitation().orElse(""))
                    .containsExactlyInAnyOrder(
                            tuple("price.txt", SentBy.OWNER, ""), tuple("turbine.txt", SentBy.INVITATION, "branch"));
        } else {
            assertThat(Rig.find(collection, "\"natural gas\" pri* cc:ann@example.org"))
                    .containsExactly("price.txt");
            assertThat(Rig.find(collection, "status:closed")).containsExactly("turbine.txt");
            assertThat(collection.search(Query.field("tenant", "Acme")).total()).isOne();
            assertThat(collection.search(Query.field("tenant", "acme")).total()).isZero();
        }
        switch (collection.name()) {
            case "compact" -> {
                assertThat(Rig.names(collection.search(Query.any("Haus")))).containsExactly("price.txt");
                assertThat(Rig.find(collection, "amount:>900")).containsExactly("price.txt");
                assertThat(Rig.find(collection, "valve status:long")).containsExactly("long.txt");
            }
            case "peks" -> assertThat(Rig.find(collection, "quince")).containsExactly("turbine.txt");
            case "ranked", "ranked-paillier" ->
                assertThat(scores(collection, "gas")).containsExactly(104, 88);
            default -> {}
        }
    }

    private void assertRecipientReads() throws IOException {
        Path home = copy("recipient");
        Keyring keyring = Keyring.open(home.resolve("keyring"), "correct horse".toCharArray());
        for (String name : List.of("compact", "peks")) {
            DocumentCollection shared = Veilsearch.builder(Grant.decode(bytes(name + ".grant")))
                    .masterKey(keyring)
                    .stateFolder(home)
                    .build()
                    .open(name);
            assertThat(Rig.find(shared, "turbine")).containsExactly("turbine.txt");
            assertThat(Rig.original(shared, "turbine.txt")).asString(UTF_8).isEqualTo(TURBINE.text());
            assertThat(shared.verify().problems()).isEmpty();
            assertThat(Rig.names(shared.list(Rig.ALL)).contains("price.txt"))
                    .as("beyond the keyword of a grant of %s", name)
                    .isEqualTo(name.equals("compact"));
        }
    }

    /** An owner's token issued the reader's, which expires in the year 9000. */
    private static void assertTokensHold(Rig rig) throws IOException {
        assertThat(Rig.find(withToken("reader").open("compact"), "gas")).hasSize(2);
        assertThatThrownBy(() -> withToken("withdrawn").open("compact")).hasMessageContaining("does not accept");
        assertThat(rig.bean(Catalog.class).number("SELECT COUNT(*) FROM token_issuer"))
                .isOne();
    }

    private static String original(DocumentCollection collection, String id) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        collection.get(id, out);
        return out.toString(UTF_8);
    }

    private static List<Integer> scores(DocumentCollection inbox, String query) {
        return inbox.search(query).hits().stream()
                .map(hit -> hit.score().orElseThrow())
                .toList();
    }

    private static Veilsearch.Builder owner(Path home) {
        return Veilsearch.builder(NAMED_ADDRESS, Rig.ADMIN_TOKEN)
                .masterKey(ownersKeyring())
                .stateFolder(home);
    }

    private static Veilsearch withToken(String name) throws IOException {
        return Veilsearch.builder(NAMED_ADDRESS, SecretBytes.copyOf(bytes(name + ".token")))
                .masterKey(ownersKeyring())
                .temporaryState()
                .build();
    }

    private static Keyring ownersKeyring() {
        return Keyring.open(FIXTURES.resolve("owner/keyring"), new FictionalKms());
    }

    private static byte[] bytes(String file) throws IOException {
        return Files.readAllBytes(FIXTURES.resolve(file));
    }

    private static Map<Path, ByteBuffer> contents(Path root) throws IOException {
        Map<Path, ByteBuffer> all = new HashMap<>();
        for (Path file : Rig.files(root)) {
            all.put(file, ByteBuffer.wrap(Files.readAllBytes(file)));
        }
        return all;
    }

    /** Its key is all zeros. */
    static final class FictionalKms implements Kms {
        private static final SealedFormat FORMAT = new SealedFormat("FKMS", "fictional wrap", 0);
        private static final SecretBytes KEY = SecretBytes.copyOf(new byte[32]);

        @Override
        public String uri() {
            return "fictional://key";
        }

        @Override
        public byte[] wrap(SecretBytes master, String owner) {
            return FORMAT.seal(KEY, owner, out -> out.secret(master));
        }

        @Override
        public SecretBytes unwrap(byte[] wrapped, String owner) {
            return FORMAT.open(KEY, owner, wrapped, in -> in.secret());
        }
    }
}
