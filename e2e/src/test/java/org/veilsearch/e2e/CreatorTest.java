package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.CollectionInfo;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Creators;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.TokenRole;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.address.BearerTokens;
import org.veilsearch.sdk.internal.http.AdminApi;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** An application that creates collections without the admin token. */
class CreatorTest extends WithRig {
    private static final CollectionOptions COMPACT = CollectionOptions.of(Scheme.COMPACT);

    private final Creators creators = rig.client().creators();
    private final String shop = "shop-" + rig.newName();

    @Test
    void itOwnsWhatItCreatesAndReachesNothingElse() {
        SecretBytes token = creators.issueToken(shop);
        Veilsearch application = rig.client(token);
        DocumentCollection own = application.openOrCreate(rig.newName(), COMPACT);
        own.add(file("a", "gas"));
        assertThat(Rig.find(own, "gas")).containsExactly("a");
        String admins = rig.create(Scheme.COMPACT).name();
        String rivals = rig.client(creators.issueToken("rival"))
                .create(rig.newName(), COMPACT)
                .name();

        assertThat(application.list()).extracting(CollectionInfo::name).containsExactly(own.name());
        Connection connection = new Connection(rig.address(), token, ConnectionOptions.defaults());
        for (String other : List.of(admins, rivals)) {
            assertRefused("forbidden", () -> application.openOrCreate(other, COMPACT));
            assertRefused("forbidden", new CollectionApi(connection, other, null)::drop);
            assertRefused("collection-exists", () -> application.create(other, COMPACT));
            assertRefused("forbidden", () -> application.creators().give(shop, other));
        }
        assertRefused("forbidden", () -> application.creators().issueToken(shop));
        assertRefused("forbidden", new AdminApi(connection)::suspended);
        assertThatThrownBy(new AdminApi(connection)::suspended).hasMessageEndingWith("use the admin token for this");
        assertThatThrownBy(() -> application.open(admins)).hasMessageContaining("choose another name");
        Veilsearch device = rig.client(own.access().issueToken(TokenRole.OWNER, ""));
        assertRefused("forbidden", () -> device.create(rig.newName(), COMPACT));

        own.drop();
        rig.client().create(own.name(), COMPACT);
        assertRefused("forbidden", () -> application.open(own.name()));
    }

    @Test
    void itsCollectionsOutlastATokenButWhatThatIssuedDoesNot() {
        Veilsearch first = rig.client(creators.issueToken(shop));
        String id = creators.tokens(shop).get(0).id();
        DocumentCollection own = first.create(rig.newName(), COMPACT);
        Veilsearch device = rig.client(own.access().issueToken(TokenRole.READER, ""));
        Veilsearch second = rig.client(creators.issueToken(shop, rig.now().plusSeconds(3600)));

        assertRefused("unknown-object", () -> creators.withdrawToken("rival", id));
        device.ping();
        creators.withdrawToken(shop, id);
        assertRefused("unknown-token", first::ping);
        assertRefused("unknown-token", device::ping);
        second.open(own.name()).add(file("a", "gas"));
        assertThat(creators.tokens(shop)).hasSize(1);

        rig.maintainAfter(Duration.ofHours(2));
        assertRefused("unknown-token", second::ping);
        assertThat(creators.tokens(shop)).isEmpty();
    }

    @Test
    void aGivenCollectionStaysItsOwnUnderANewMasterKey() {
        String name = rig.create(Scheme.COMPACT).name();
        creators.give(shop, name);
        Keyring next = Keyring.generate();
        rig.client().changeMasterKey(name, next, ProgressListener.NONE);
        assertThat(rig.client(creators.issueToken(shop))
                        .withMasterKey(next)
                        .open(name)
                        .list()
                        .total())
                .isZero();
    }

    @Test
    void allItsTokensShareOneQuota() {
        try (Rig small = new Rig(folder, Map.of("veilsearch.limits.owner-storage", "300KB"))) {
            Runnable storeWithANewToken = () -> Veilsearch.builder(
                            small.address(), small.client().creators().issueToken(shop))
                    .masterKey(small.keyring)
                    .temporaryState()
                    .build()
                    .create(small.newName(), COMPACT)
                    .add(Document.named("a").original(new byte[200_000]).build());
            storeWithANewToken.run();
            assertRefused("quota-exceeded", storeWithANewToken::run);
        }
    }

    @Test
    void theCommandLineManagesItAndABackupKeepsItsCollectionsButNotItsTokens() throws IOException {
        Shell admin = new Shell(folder.resolve("admin"), rig.address());
        Path token = write(
                "token",
                admin.succeed("creator", shop, "--create", "--days", 30).out());
        Shell application = new Shell(folder.resolve("shop"), rig.address()).with("VEILSEARCH_TOKEN_FILE", token);
        application.succeed("keygen");
        assertThat(application.fail(1, "ls")).contains("unset one");
        application.variables.remove("VEILSEARCH_TOKEN");
        String name = rig.newName();
        application.succeed("create", name);
        admin.succeed("backup", folder.resolve("backup"));

        admin.succeed(
                "creator",
                shop,
                "--withdraw",
                admin.succeed("creator", shop, "--list").out().split("\\s", 2)[0]);
        admin.succeed("restore", folder.resolve("backup"), "--replace", "--keep-access", "--yes");
        assertThat(application.fail(1, "ls")).contains("does not accept the token");
        write("token", admin.succeed("creator", shop, "--create").out());
        assertThat(application.succeed("ls").out()).contains(name).hasLineCount(1);
        assertThat(admin.fail(2, "creator", "a/b", "--list")).contains("A creator's name");
    }

    @Test
    void anAddGoesOnWhenItsTokenIsReplacedInItsFile() throws IOException {
        Path token =
                Files.write(folder.resolve("token"), creators.issueToken(shop).expose());
        String id = creators.tokens(shop).get(0).id();
        DocumentCollection own = Veilsearch.builder(rig.address(), BearerTokens.inFile(token))
                .masterKey(rig.keyring)
                .temporaryState()
                .build()
                .create(rig.newName(), COMPACT);
        own.addAll(() -> files(3, "gas").stream()
                .peek(document -> {
                    if (document.name().equals("f1")) {
                        Assertions.assertDoesNotThrow(() ->
                                Files.write(token, creators.issueToken(shop).expose()));
                        creators.withdrawToken(shop, id);
                    }
                })
                .iterator());
        assertThat(Rig.find(own, "gas")).hasSize(3);
    }

    private static void assertRefused(String code, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        ServiceException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(code));
    }
}
