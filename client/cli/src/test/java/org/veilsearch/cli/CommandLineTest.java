package org.veilsearch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.core.Kernel;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The commands, as scripts use them. */
class CommandLineTest extends WithRig {
    private Shell shell;
    private String name;
    private String recoveryCode;

    @BeforeEach
    void createCollection() throws IOException {
        shell = new Shell(folder.resolve("home"), rig.address());
        recoveryCode = shell.succeed("keygen").out();
        name = rig.newName();
        shell.succeed("create", name);
        write("docs/gas.txt", "The gas price rose");
        write("docs/sub/oil.txt", "The oil price fell");
        assertThat(shell.succeed("add", name, folder.resolve("docs")).out()).isEqualTo("Added 2 documents\n");
    }

    @Test
    void addsSearchesListsGetsAndRemoves() throws IOException {
        JsonNode answer =
                shell.succeed("search", name, "price -gas", "--json").json().get(0);
        assertThat(answer.propertyNames()).containsExactly("query", "total", "hits", "counts", "unindexed", "notes");
        assertThat(answer.get("hits").get(0).propertyNames()).startsWith("id", "name", "title", "date");
        assertThat(Shell.names(answer)).containsExactly("sub/oil.txt");
        assertThat(shell.succeed("search", name, "-gas", "-hello").out()).contains("sub/oil.txt", "1 hit");
        assertThat(shell.succeed("search", name, "price", "--limit", 1).out()).contains("[price]", "2 hits; --page 2");
        assertThat(shell.succeed("search", name, "price", "--no-snippets").out())
                .doesNotContain("[price]");
        assertThat(shell.succeed("search", name, "nothing").out()).isEqualTo("0 hits\n");
        assertThat(shell.succeed("ls", name, "--json").json()).hasSize(2);
        assertThat(shell.succeed("ls").out()).contains(name + "  compact  2 documents");
        assertThat(shell.succeed("get", name, "gas.txt").out()).isEqualTo("The gas price rose");

        write("docs/gas.txt", "The gas price fell");
        Shell.Result again = shell.succeed("add", name, folder.resolve("docs"));
        assertThat(again.out()).isEqualTo("Added 0 documents, 1 replaced, 1 unchanged\n");
        assertThat(again.err()).contains("gas.txt replaced");

        assertThat(shell.succeed("rm", name, "sub/oil.txt").err())
                .hasLineCount(2)
                .contains("`veilsearch purge " + name + "` erases it at once", "keeps 1 earlier version");
        shell.succeed("purge", name);
        assertThat(shell.succeed("reindex", name).out()).isEqualTo("Reindexed 1 document\n");
        assertThat(shell.succeed("verify", name).out()).isEqualTo("Verified 1 document\n");
        shell.succeed("export", name, folder.resolve("out"));
        assertThat(folder.resolve("out/gas.txt")).hasContent("The gas price fell");
        assertThat(shell.fail(1, "drop", name)).contains("--yes");
        shell.succeed("drop", name, "--yes");
        assertThat(shell.fail(1, "ls", name)).contains("no collection");
    }

    @Test
    void hitsComeInTheOrderAskedForAndFreeTextFollowsTheLanguage() throws IOException {
        String german = rig.newName();
        shell.succeed("create", german, "--language", "de");
        String mail = "From: a@example.org\nDate: 1 Jan %d 10:00 +0000\nSubject: %s\n\nDas Haus ist erfunden\n";
        write("mail/old.eml", mail.formatted(2001, "Brief"));
        write("mail/best.eml", mail.formatted(2002, "Haus"));
        write("mail/new.eml", mail.formatted(2003, "Brief"));
        shell.succeed("add", german, folder.resolve("mail"));

        assertThat(shell.find(german, "haus")).containsExactly("new.eml", "best.eml", "old.eml");
        JsonNode oldest = shell.succeed("search", german, "haus", "--sort", "oldest", "--json")
                .json()
                .get(0);
        assertThat(Shell.names(oldest)).containsExactly("old.eml", "best.eml", "new.eml");
        assertThat(oldest.findValues("relevance")).isEmpty();
        assertThat(shell.succeed("search", german, "haus", "--sort", "best", "--limit", 1)
                        .out())
                .contains("best.eml", "\n3 hits; --page 2");
        JsonNode free = shell.succeed("search", german, "--any", "(Welche", "Häuser?", "--json")
                .json()
                .get(0);
        assertThat(Shell.names(free)).containsExactly("best.eml", "new.eml", "old.eml");
        assertThat(free.at("/hits/0/relevance").asDouble())
                .isGreaterThan(free.at("/hits/1/relevance").asDouble());

        assertThat(shell.fail(2, "search", german, "haus", "--sort", "size")).contains("best, newest or oldest");
        assertThat(shell.fail(2, "create", "x", "--language", "klingon")).contains("german");
        assertThat(shell.fail(2, "create", "x", "--scheme", "hxt", "--language", "de"))
                .contains("compact");
        assertThat(shell.fail(1, "search", createSearchedOnTheService(), "--any", "gas"))
                .contains("compact");
    }

    @Test
    void theCacheHasABoundAndAShortDownloadIsQuiet() {
        Shell device = shell.with("VEILSEARCH_HOME", folder.resolve("device"));
        device.input = recoveryCode;
        device.succeed("keygen", "--recover");
        for (String size : List.of("lots", "-1GB", "0", "1.5GB", "99999999999TB")) {
            assertThat(device.with("VEILSEARCH_CACHE_SIZE", size).fail(1, "search", name, "gas"))
                    .contains("VEILSEARCH_CACHE_SIZE is '" + size + "'", "500MB");
        }
        assertThat(device.with("VEILSEARCH_CACHE_SIZE", "100B").fail(1, "search", name, "gas"))
                .contains("the limit is 100;", "VEILSEARCH_CACHE_SIZE");
        Shell.Result found = device.with("VEILSEARCH_CACHE_SIZE", "500 mb").succeed("search", name, "gas");
        assertThat(found.out()).contains("gas.txt");
        assertThat(found.err()).isEmpty();
    }

    @Test
    void eachFailureIsOneClearLine() throws IOException {
        assertThat(shell.with("VEILSEARCH_PASSPHRASE", "wrong").fail(1, "search", name, "gas"))
                .contains("passphrase does not open");
        assertThat(shell.with("VEILSEARCH_PASSPHRASE", "").fail(1, "search", name, "gas"))
                .contains("set VEILSEARCH_PASSPHRASE");
        assertThat(shell.with("VEILSEARCH_TOKEN", "wrong").fail(1, "search", name, "gas"))
                .contains("does not accept the token");
        assertThat(shell.with("VEILSEARCH_TOKEN", "").fail(1, "search", name, "gas"))
                .contains("set VEILSEARCH_TOKEN");
        assertThat(shell.with("VEILSEARCH_SERVER", "localhost:1").fail(1, "ls")).contains("not a plain URL");
        assertThat(shell.with("VEILSEARCH_HOME", folder.resolve("empty")).fail(1, "ls"))
                .contains("veilsearch keygen");
        assertThat(shell.fail(1, "search", "unknown", "gas")).contains("no collection 'unknown'");
        assertThat(shell.fail(1, "add", name, folder.resolve("docs"), folder.resolve("missing")))
                .contains("missing");
        assertThat(shell.fail(1, "get", name, "missing.txt")).contains("no document 'missing.txt'");
        assertThat(shell.fail(1, "get", name, "gas.txt", "-o", folder.resolve("no/such")))
                .contains("does not exist");
        assertThat(shell.fail(1, "create", name)).contains("exists already");
        assertThat(shell.fail(1, "keygen")).contains("already a keyring");
        assertThat(shell.fail(1, "invite", name, "-o", folder.resolve("invitation")))
                .contains("scheme peks");
        assertThat(shell.fail(1, "send", folder.resolve("docs/gas.txt"), folder.resolve("docs")))
                .contains("not an intact invitation");
        assertThat(shell.fail(1, "search", name, "--queries", folder.resolve("missing")))
                .contains("does not exist");
        assertThat(shell.fail(2, "search", name, "(gas")).contains("(");
        assertThat(shell.fail(2, "search", name, "gas", "--limt", "3")).contains("--limt");
        assertThat(shell.fail(2, "create", "a/b")).contains("cannot name a collection");
        assertThat(shell.fail(2, "create", "x", "--scheme", "rsa")).contains("compact");
        assertThat(shell.fail(2, "create", "x", "--keywords", 3)).contains("peks");
        rig.whileStopped(() -> assertThat(shell.fail(1, "search", name, "gas")).contains("does not answer"));
        assertThat(shell.find(name, "price")).hasSize(2);
    }

    @Test
    void aMisspeltCommandOrOptionGetsTheNearestName() {
        assertThat(shell.fail(2, "serach")).contains("no command 'serach' (did you mean search?)");
        assertThat(shell.fail(2, "gate")).contains("did you mean gateway?");
        assertThat(shell.fail(2, "fhe", "encrpyt")).contains("did you mean encrypt?");
        assertThat(shell.fail(2, "search", name, "gas", "--limt", 3)).contains("did you mean --limit?");
        assertThat(shell.fail(2, "help")).contains("veilsearch --help").doesNotContain("did you mean");
        assertThat(shell.fail(2, "ls", name, "x")).contains("'x'").doesNotContain("did you mean");
    }

    @Test
    void anEmptyPageSaysWhatMayBeWrong() {
        assertThat(shell.fail(2, "search", name, "form:ann")).contains("from:");
        Shell.Result noted = shell.succeed("search", name, "gas or oil", "--json");
        assertThat(noted.err())
                .contains("OR")
                .startsWith("note: " + noted.json().get(0).at("/notes/0").asString());
        Shell.Result misspelt = shell.succeed("search", name, "pricce", "--json");
        assertThat(misspelt.err()).isEqualTo("Did you mean: price\n");
        assertThat(misspelt.json().get(0).get("suggestion").asString()).isEqualTo("price");
        for (String query : List.of("from:ann", "\"a note:urgent\"", "Re: zinc", "https://example.org", "10:30")) {
            assertThat(shell.succeed("search", name, query).err()).as(query).isEmpty();
        }
        assertThat(shell.succeed("search", name, "price", "--page", 9).out())
                .isEqualTo("2 hits; page 9 is past the last\n");
    }

    @Test
    void aDamagedObjectIsAnErrorAndLeavesTheOutputFileAlone() throws IOException {
        name = createSearchedOnTheService();
        Path note = write("note.txt", "zinc");
        for (Path blob : rig.blobsOf(() -> shell.succeed("add", name, note))) {
            byte[] bytes = Files.readAllBytes(blob);
            Damage.replace(blob, Damage.flipped(bytes, bytes.length - 9));
        }
        Path kept = write("out/kept.txt", "kept");
        assertThat(shell.fail(1, "search", name, "zinc")).contains("damaged");
        assertThat(shell.fail(1, "get", name, "note.txt", "-o", kept, "--yes")).contains("damaged");
        assertThat(Rig.files(kept.getParent())).containsExactly(kept);
        assertThat(kept).hasContent("kept");
        assertThat(shell.run("verify", name).status()).isOne();
    }

    @Test
    void getOverwritesOnlyWhenToldAndNeverAKeyring() throws IOException {
        Path file = write("mine.txt", "mine");
        assertThat(shell.fail(1, "get", name, "gas.txt", "-o", file)).contains("--yes");
        assertThat(file).hasContent("mine");
        shell.succeed("get", name, "gas.txt", "-o", file, "--yes");
        assertThat(file).hasContent("The gas price rose");
        assertThat(shell.fail(1, "get", name, "gas.txt", "-o", folder.resolve("home/keyring"), "--yes"))
                .contains("keyring");
    }

    @Test
    void theRecoveryCodeOpensEverythingOnANewDeviceAndAnotherKeyringNothing() {
        Shell recovered = shell.with("VEILSEARCH_HOME", folder.resolve("new")).with("VEILSEARCH_PASSPHRASE", "another");
        recovered.input = "\ufeff" + recoveryCode.toLowerCase(Locale.ROOT).replace('-', ' ');
        recovered.succeed("keygen", "--recover");
        assertThat(recovered.find(name, "gas")).containsExactly("gas.txt");
        Shell stranger = shell.with("VEILSEARCH_HOME", folder.resolve("stranger"));
        stranger.succeed("keygen");
        assertThat(stranger.fail(1, "search", name, "gas")).contains("another keyring");
    }

    @Test
    void aSenderNeedsOnlyTheInvitation() throws IOException {
        String inbox = rig.newName();
        Path invitation = folder.resolve("invitation");
        shell.succeed("create", inbox, "--scheme", "peks");
        shell.succeed("invite", inbox, "--label", "front desk", "-o", invitation);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(invitation)))
                .isEqualTo("rw-------");
        Shell sender = shell.with("VEILSEARCH_HOME", folder.resolve("none"))
                .with("VEILSEARCH_TOKEN", "")
                .with("VEILSEARCH_PASSPHRASE", "");
        sender.succeed("send", invitation, write("tip.txt", "Look at the ledger"), "--keyword", "Urgent");
        Shell.Result found = shell.succeed("search", inbox, "urgent ledger");
        assertThat(found.out()).contains("tip.txt", "sent by front desk");
        assertThat(found.err()).doesNotContain("keywords");
        assertThat(sender.fail(1, "send", invitation, "-")).contains("Standard input is empty");
        assertThat(sender.fail(2, "send", invitation, "-", folder)).contains("alone");
        sender.input = "The meter is wrong";
        assertThat(sender.succeed("send", invitation, "-", "--name", "ann.txt", "--anonymous")
                        .err())
                .contains("can still be identified");
        assertThat(shell.find(inbox, "meter")).containsExactly("document-1.txt");
        shell.succeed("keyword", inbox, "document-1.txt", "billing");
        assertThat(shell.find(inbox, "billing")).containsExactly("document-1.txt");
        assertThat(shell.succeed("upgrade", inbox).out()).contains("needs no upgrade");
        shell.succeed("absorb", name, inbox, "--move");
        assertThat(shell.find(name, "\"at the ledger\" urgent")).containsExactly("tip.txt");
        assertThat(shell.succeed("ls", inbox).out()).isEmpty();
        shell.succeed(
                "invite",
                inbox,
                "--cancel",
                shell.succeed("invite", inbox, "--list").out().substring(0, 32));
        assertThat(sender.run("send", invitation, folder.resolve("tip.txt")).err())
                .contains("was cancelled");
    }

    @Test
    void aRankedInboxPrintsScoresBestFirst() throws IOException {
        String inbox = rig.newName();
        shell.succeed("create", inbox, "--scheme", "ranked");
        shell.succeed("add", inbox, folder.resolve("docs"));
        for (String mode : List.of("--flat", "--yes")) {
            JsonNode answer = shell.succeed("search", inbox, "oil price", "--json", mode)
                    .json()
                    .get(0);
            assertThat(Shell.names(answer)).containsExactly("sub/oil.txt", "gas.txt");
            assertThat(answer.findValues("score")).extracting(JsonNode::asInt).containsExactly(8 * 11 + 2 * 11, 2 * 11);
        }
        assertThat(shell.succeed("search", inbox, "price", "--limit", 1).out()).endsWith("\nThe best 1 hit\n");
        assertThat(shell.succeed("search", inbox, "price").out()).endsWith("\n2 hits\n");
        assertThat(shell.succeed("search", inbox, "zinc", "--limit", 0).out()).isEqualTo("0 hits\n");
        assertThat(shell.fail(1, "search", inbox, "oil -gas")).contains("compact");
        assertThat(shell.fail(2, "search", name, "oil", "--flat")).contains("ranked");
        assertThat(shell.fail(2, "create", "x", "--scheme", "ranked-paillier", "--modulus-bits", 8192))
                .contains("3072");
        assertThat(shell.fail(2, "create", "x", "--scheme", "ranked", "--keywords", 65))
                .contains("64");
    }

    @Test
    void aFileOfQueriesGivesALineForEachWhateverItsEncoding() throws IOException {
        for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
            Path queries = Files.writeString(folder.resolve("queries"), "\ufeffgas\r\n\r\n(oil\r\nprice", charset);
            Shell.Result result = shell.run("search", name, "--queries", queries, "--json");
            assertThat(result.json())
                    .extracting(line -> line.path("total").asInt(-1))
                    .containsExactly(1, -1, 2);
            assertThat(result.status()).isOne();
        }
        Path legacy = Files.writeString(folder.resolve("queries"), "café", StandardCharsets.ISO_8859_1);
        assertThat(shell.fail(1, "search", name, "--queries", legacy)).contains("UTF-8");
    }

    @Test
    void aDocumentCannotSteerTheTerminal() throws IOException {
        shell.succeed(
                "add",
                name,
                write(
                        "evil\u001b[2J.eml",
                        "Subject: =?utf-8?q?zinc=1B[31m?=\nFrom: a@example.org\n\nzinc \u001b]0;x\u0007"));
        assertThat(shell.succeed("search", name, "zinc").out())
                .contains("1 hit")
                .doesNotContain("\u001b", "\u0007");
    }

    @Test
    void theGatewayTakesItsOptionsAndSharesTheUsersCollections() throws IOException {
        String hostile = "<img src=x>\r\nX-Evil: 1\u001b[31m\u202egnp.txt";
        byte[] document =
                JsonMapper.shared().writeValueAsBytes(Map.of("name", hostile, "title", hostile, "text", "zinc"));
        Shell operator = shell.with("VEILSEARCH_GATEWAY_TOKEN", "for-the-gateway");

        try (Shell.Server gateway = operator.start("gateway", "--port", 0, "--host", "search.example.org")) {
            RawHttp caller = new RawHttp(gateway.address(), "for-the-gateway");
            assertThat(caller.send(
                                    "POST",
                                    "/api/collections/" + name + "/documents",
                                    document,
                                    "Content-Type",
                                    "application/json")
                            .statusCode())
                    .isEqualTo(201);
            assertThat(caller.statusLine("/api/collections", "search.example.org"))
                    .contains(" 200");
            assertThat(shell.with("VEILSEARCH_SERVER", gateway.address()).fail(1, "ls"))
                    .contains("This is the gateway");
        }

        assertThat(shell.succeed("search", name, "zinc").out())
                .hasLineCount(3)
                .doesNotContain("\u001b", "\r", "\u202e");
        assertThat(operator.fail(1, "gateway", "--port", 0, "--set", "veilsearch.gateway.upload=1MB"))
                .contains("no setting veilsearch.gateway.upload;");
    }

    @Test
    void theDemoAndTheDoctorWork() {
        assertThat(shell.succeed("doctor", "--json").json().get(0).get("kernel").asString())
                .isEqualTo(Kernel.active().name().toLowerCase(Locale.ROOT));
        assertThat(shell.succeed("demo").out())
                .contains(
                        "fictional",
                        "The client searched its own sealed copy",
                        "> --any Which",
                        "compact/manifest",
                        "/search/hxt",
                        "/search/peks",
                        "ranked/search/ranked",
                        "ranked-paillier/search/ranked",
                        "(score 192)",
                        "> turbine    The best 3 hits",
                        "is nowhere in its files")
                .doesNotContain(" 0 hits", "READABLE", "compact/search", "compact/documents/read");
        assertThat(shell.succeed("demo", folder.resolve("docs")).out())
                .contains("gas.txt")
                .doesNotContain(" 0 hits");
    }

    /** A segment that the client searches comes from its cache, where damage on the service does not show. */
    private String createSearchedOnTheService() {
        String created = rig.newName();
        shell.succeed("create", created, "--scheme", "hxt", "--local-segment-bytes", 0);
        return created;
    }
}
