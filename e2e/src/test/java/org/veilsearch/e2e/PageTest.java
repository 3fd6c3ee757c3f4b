package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.testing.Checkout;
import tools.jackson.databind.JsonNode;

/** The search page, in real Chromium. */
class PageTest extends WithPage {
    private static final String HOSTILE_NAME = "<img src=x onerror=document.title='run'>\"&amp;.txt";
    private static final String HOSTILE_SUBJECT = "<script>document.title='run'</script><b>Turbine</b>";
    private static final String MAIL =
            "From x Mon Jan  1 10:00:00 2024\nFrom: a@example.org\nDate: %d Jan 2024 10:00 +0000\nSubject: %s\n%s\n\nA fictional mail\n\n";

    @Test
    void aUserSignsInCreatesUploadsSearchesReadsAndDeletes() throws IOException {
        browser.openAnew(gateway.address().toString());
        browser.type("#token", "wrong", Keys.ENTER);
        browser.see("#notice", "not this gateway's token");
        assertAccessible();
        browser.type("#token", TOKEN, Keys.ENTER);
        browser.click("main:not([hidden]) #first, #chooser:not([hidden]) #new");
        browser.type("#name", "no good", Keys.ENTER);
        browser.see("#create-problem", "cannot name a collection");
        assertAccessible();
        whileFrozen("PUT ", () -> {
            browser.retype("#name", name, Keys.ENTER);
            browser.see("#create-submit", "Creating");
        });
        browser.see("#empty", "This collection is empty");

        Path hostile = write(HOSTILE_NAME, "The turbine <i>inspection</i> is due");
        Files.setLastModifiedTime(hostile, FileTime.from(Instant.parse("2019-03-05T09:00:00Z")));
        browser.pick(
                "#files",
                List.of(
                        hostile,
                        write(
                                "mail.eml",
                                "From: Fictional <a@example.org>\nDate: 1 Jan 2024 10:00 +0000\nSubject: "
                                        + HOSTILE_SUBJECT + "\n\nturbine blades\n")));
        browser.see("#summary", "2 documents");
        browser.see("#uploads", HOSTILE_NAME);
        assertThat(found("before:2020")).as("a file keeps its own date").containsExactly(HOSTILE_NAME);
        browser.type("#query", "turb");
        browser.see("#words", "turbine");
        browser.type("#query", Keys.ARROW_DOWN, Keys.ENTER);
        browser.see("#summary", "2 hits");
        browser.see("#sort :checked", "Best first");
        browser.see("#hits li:first-child .title", HOSTILE_SUBJECT);
        browser.see("#entries", "Typing");
        browser.click("#sort option[value=oldest]");
        browser.see("#hits li:first-child .snippet", "<i>inspection</i>");
        browser.see("#hits mark", "turbine");
        assertAccessible();

        browser.type("#hits li:first-child .title", Keys.ENTER);
        browser.see("#text", "The turbine <i>inspection</i> is due");
        browser.see("#reader-title", HOSTILE_NAME);
        assertThat(browser.texts(":is(main, dialog) :is(img, script, b, i)")).isEmpty();
        assertThat(browser.driver.getTitle()).isEqualTo("Veilsearch");
        assertThat(browser.download("#download")).hasSameBinaryContentAs(hostile);
        browser.click("#delete");
        browser.click("#confirm-submit");
        browser.see("#summary", "1 hit");
        assertThat(found("turbine")).containsExactly("mail.eml");

        browser.click("#sign-out");
        browser.find("#token");
        assertThat(browser.driver.getCurrentUrl()).doesNotContain("turbine");
        browser.driver.get(gateway.address() + "/docs");
        browser.see("#swagger-ui", "/api/collections");
    }

    @Test
    void theQueryGetsAdviceAndEverySearchLooksTheSame() {
        create("compact");
        rest("POST", base + "/documents", Map.of("name", "a", "text", "turbine blades"));
        open("1 document");
        search("turbine or blades");
        browser.see("#advice", "OR");
        search("turbinne -\"<img src=y>\"");
        browser.see("#advice button", "turbine -\"<img src=y>\"");
        browser.click("#advice button");
        browser.see("#summary", "1 hit");
        browser.see("#seen", "Every search looks the same");
        assertThat(browser.texts("#seen code")).singleElement().asString().startsWith("GET /" + name + "/manifest");
        assertThat(browser.texts("#entries tr").stream()
                        .filter(row -> row.startsWith("Search"))
                        .map(row -> row.replaceFirst("(?s).*\\s(\\d+\\s0 B)", "$1")))
                .hasSize(3)
                .containsOnly("1 0 B 71 B");

        search("\"open");
        browser.see("#empty", "this quote is never closed");
        browser.seeNo("#seen code");
        search("which blade?");
        browser.see("#empty", "Nothing matches");
        browser.click("#any");
        browser.see("#hits mark", "blades");
    }

    @Test
    void anHxtSearchShowsTheServiceItsHitsOnlyIfSnippetsAreAskedFor() {
        create("hxt");
        addMails(2);
        open("2 documents");
        search("gas");
        browser.see("#summary", "2 hits");
        assertThat(rig.tap.to("POST documents/read")).isEmpty();
        assertThat(browser.texts("#sort option")).containsExactly("Newest first", "Oldest first");
        browser.click("#snippets");
        browser.see("#hits mark", "gas");
        browser.see("#seen", "showed it which those were");
    }

    @Test
    void theAddressKeepsThePageTheFiltersAndTheOpenDocument() {
        create("compact");
        addMails(25);
        open("25 documents");
        search("gas");
        browser.see("#summary", "25 hits");
        for (String page : List.of("Page 2 of 3", "Page 3 of 3")) {
            browser.click("#next");
            browser.see("#page", page);
        }
        browser.click("#hits .title");
        browser.see("#text", "gas");
        browser.driver.navigate().refresh();
        browser.see("#text", "gas");
        browser.driver.navigate().back();
        browser.seeNo("#reader");
        browser.driver.navigate().back();
        browser.see("#page", "Page 2");
        assertThat(browser.find("#query").getDomProperty("value")).isEqualTo("gas");

        browser.see("#years", "25");
        browser.click("#field option[value=client]");
        browser.click("#values li:nth-child(2) button");
        browser.see("#summary", "3 hits");
        browser.click("#senders li:nth-child(2) button");
        browser.see("#summary", "1 hit");
        browser.driver.navigate().refresh();
        browser.see("#active", "client: Lee, \"Ann\"");
        browser.click("#active button:last-child");
        browser.see("#summary", "5 hits");
        browser.click("#active button");
        browser.see("#summary", "25 hits");

        new Actions(browser.driver)
                .dragAndDrop(browser.find("#months :nth-child(5)"), browser.find("#months :nth-child(2)"))
                .perform();
        browser.see("#active", "Feb 2024 to May 2024");
        browser.see("#summary", "16 hits");
        browser.driver.navigate().back();
        browser.see("#summary", "25 hits");
        browser.type("#months :first-child", Keys.chord(Keys.SHIFT, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT), Keys.ENTER);
        browser.see("#summary", "17 hits");
        browser.click("#years button");
        browser.see("#summary", "25 hits");
    }

    @Test
    void anOutageIsShownWhileItLastsAndNoLonger() throws IOException {
        create("compact");
        addMails(3);
        open("3 documents");
        whileFrozen("GET manifest", () -> {
            search("gas");
            browser.see("#waiting", "Waiting for the server");
            browser.seeNo("#hits li");
            rig.tap.refuse(1, 418, "");
            browser.see("#waiting", "not answering");
        });
        browser.see("#summary", "3 hits");
        browser.seeNo("#waiting");

        rig.tap.cutOffAfter(0);
        browser.click("#hits .title");
        browser.see("#text", "could not be fetched");
        rig.tap.reset();
        browser.click("#read-again");
        browser.see("#text mark", "gas");
        browser.click("#close");

        rig.tap.beforeNext("POST documents", () -> rig.tap.cutOffAfter(0));
        browser.pick("#files", List.of(write("box.mbox", MAIL.formatted(1, "gas", "") + MAIL.formatted(2, "gas", ""))));
        browser.see("#uploads", "Interrupted, with nothing known to be stored");
        browser.see("#empty", "did not get through");
        assertAccessible();
        rig.tap.reset();
        browser.click("#search-again");
        browser.see("#summary", "3 hits");
        assertThat(browser.find("body").getText()).doesNotContain("418");
        browser.click("#upload-again");
        browser.see("#uploads", "Stored 2 documents");
        browser.see("#summary", "5 hits");

        rig.tap.cutOffAfter(0);
        browser.driver.navigate().refresh();
        browser.see("#outage", "could not be loaded");
        rig.tap.reset();
        browser.click("#retry");
        browser.see("#summary", "5 hits");
    }

    @Test
    void aReloadNamesTheFilesThatItDroppedAndAddingThemAgainMakesNoTwins() throws IOException {
        String other = rig.newName();
        rest("POST", "/api/collections", Map.of("name", other));
        create("compact");
        List<Path> files = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            files.add(write("note" + i + ".txt", "gas " + i));
        }
        open("is empty");
        browser.pick("#files", files.subList(0, 2));
        browser.see("#summary", "2 documents");
        whileFrozen("GET ", () -> {
            // Chromium warns of leaving only a page that the user has touched.
            browser.click("#query");
            browser.pick("#files", files.subList(2, 12));
            browser.see("#upload-summary", "to go");
            browser.driver.navigate().refresh();
            browser.see("#upload-summary", "not added");
        });
        browser.see("#uploads", "Add it again");

        browser.becomeADarkPhone();
        browser.pick("#files", files);
        browser.see("#summary", "12 documents");
        browser.see("#upload-summary", "already stored");
        browser.find("#dismiss");
        assertThat(found("gas")).hasSize(12).doesNotHaveDuplicates();
        assertThat(browser.find("#hits .title").getRect().y)
                .as("the first hit's place on a phone")
                .isLessThan(500);
        assertThat(browser.driver.executeScript("return document.documentElement.scrollWidth"))
                .isEqualTo(360L);
        assertAccessible();
        browser.click("#collection option[value=" + other + "]");
        browser.seeNo("#upload-list");
        browser.driver.navigate().back();
        browser.click("#dismiss");
        browser.seeNo("#upload-list");
    }

    @Test
    void aDroppedFolderOfRealFilesIsSearchedAndItsUnreadableOnesAreListed() throws IOException {
        Path formats = Checkout.sharedData("formats");
        write("case/.git/config", "hidden");
        Files.createDirectories(folder.resolve("case/mail"));
        Files.copy(formats.resolve("mail/ruby-attachment_nonascii_filename.eml"), folder.resolve("case/mail/with.eml"));
        Files.copy(formats.resolve("docs/tika-testPassword4Spaces.pdf"), folder.resolve("case/locked.pdf"));
        create("compact");
        open("is empty");
        browser.drop(folder.resolve("case"));
        browser.see("#upload-summary", "2 files added, 1 hidden item left out");
        browser.see("#hits", "Attached: ciële.txt");
        assertThat(found("*")).containsExactlyInAnyOrder("mail/with.eml", "locked.pdf");
        browser.pick("#folder", List.of(folder.resolve("case")));
        browser.see("#upload-summary", "2 files already stored, 1 hidden item left out");

        browser.click("#summary button");
        browser.see("#active", "could not be fully searched");
        browser.seeNo("#hits li + li");
        browser.see("#hits", "Not fully searchable");
    }

    @Test
    void theReaderStepsThroughMatchesAndShowsTheThreadAndVersionsAndEdits() throws IOException {
        create("compact");
        rest("POST", base + "/documents", Map.of("name", "long", "text", "the first draft"));
        String id = rest(
                        "POST",
                        base + "/documents?replace=true",
                        Map.of(
                                "name",
                                "long",
                                "text",
                                "Gas. " + "Filler. ".repeat(30_000) + "GAS and gas",
                                "fields",
                                Map.of("draft", "yes")))
                .get("id")
                .asString();
        open("1 document");
        search("gas");
        browser.see("#summary", "1 hit");
        browser.click("#hits .title");
        browser.see("#match", "Match 1 of 3");
        browser.click("#later-match");
        browser.see("#text .current", "GAS");
        browser.type("#sheet", "pp");
        browser.see("#match", "Match 3 of 3");
        assertAccessible();

        browser.click("#tab-versions");
        assertThat(browser.download("#versions button")).hasContent("the first draft");
        browser.click("#versions .danger");
        browser.click("#confirm-submit");
        browser.see("#versions-note", "No earlier version");

        browser.click("#tab-edit");
        browser.type("#edit-title", "Supply");
        browser.click("#edit-fields button");
        browser.click("#add-field");
        browser.type("#edit-fields input", "Status", Keys.TAB, "open\nurgent");
        assertAccessible();
        browser.click("#close");
        browser.see("#confirm", "Discard your edits?");
        browser.click("#keep");
        rest("PATCH", base + "/documents/" + id, Map.of("fields", Map.of("owner", "Bo")));
        browser.click("#save");
        browser.see("#reader-problem", "someone has meanwhile changed owner");
        browser.click("#save");
        browser.see("#reader-title", "Supply");
        assertThat(rest("GET", base + "/documents/" + id + "/text", Map.of()).get("fields"))
                .hasToString("{\"owner\":[\"Bo\"],\"status\":[\"open\",\"urgent\"]}");
        browser.type("#sheet", Keys.ESCAPE);

        browser.pick(
                "#files",
                List.of(write(
                        "box.mbox",
                        MAIL.formatted(1, "Question", "Message-ID: <1@example.org>")
                                + MAIL.formatted(2, "Other", "Message-ID: <2@example.org>")
                                + MAIL.formatted(3, "Answer", "In-Reply-To: <1@example.org>"))));
        browser.see("#uploads", "Stored 3 documents");
        search("fictional");
        browser.see("#summary", "3 hits");
        browser.click("#sort option[value=oldest]");
        browser.see("#hits .title", "Question");
        browser.click("#hits li:nth-child(2) .title");
        browser.click("#later-hit");
        browser.see("#reader-title", "Answer");
        browser.click("#tab-thread");
        browser.see("#thread-note", "2 mails");
        browser.click("#thread button");
        browser.see("#reader-title", "Question");
    }

    @Test
    void behindADefaultNginxSelectedHitsAreTaggedExportedAndDeletedAndNoQueryIsLogged() throws IOException {
        create("compact");
        addMails(250);
        try (Nginx proxy = Nginx.inFrontOf(gateway.address(), folder)) {
            open(proxy.address(), TOKEN, "250 documents");
            search("from:ann gas");
            browser.see("#summary", "200 hits");
            browser.click("#select-page");
            browser.click("#next");
            browser.see("#page", "Page 2");
            browser.click("#hits input");
            browser.see("#selected", "11 selected");
            try (ZipFile zip = new ZipFile(browser.download("#export").toFile())) {
                assertThat(zip.size()).as("the originals and their manifest").isEqualTo(12);
            }
            browser.click("#remove");
            browser.see("#confirm", "Delete 11 documents?");
            assertAccessible();
            browser.click("#confirm-submit");
            browser.see("#summary", "189 hits");

            browser.click("#hits input");
            search("gas");
            browser.see("#summary", "239 hits");
            browser.seeNo("#selection");
            browser.click("#hits input");
            browser.click("#select-all");
            browser.see("#selected", "239 selected");
            browser.click("#tag");
            browser.type("#tag-value", "hot", Keys.ENTER);
            browser.see("#hits", "tag: hot");
            assertThat(found("tag:hot")).hasSize(239);

            browser.pick("#files", List.of(write("large.txt", "oil ".repeat(300_000))));
            browser.see("#uploads", "client_max_body_size");
            assertThat(proxy.accessLog()).content().contains("/search").doesNotContain("gas", "hot");
        }
    }

    @Test
    void aReadOnlyTokenIsOfferedNoChangeAndAWithdrawnOneIsToldSo() throws IOException {
        create("compact");
        addMails(1);
        JsonNode issued = rest("POST", "/api/tokens", Map.of("collections", List.of(name)));
        open(gateway.address(), issued.get("token").asString(), "1 document");
        browser.drop(write("note.txt", "oil"));
        browser.see("#notice", "you can only read");
        browser.click("#hits input");
        browser.find("#export");
        browser.click("#hits .title");
        browser.see("#text", "gas");
        browser.seeNo("#new, #manage, #pick, #pick-folder, #tag, #remove, #delete, #tab-edit, #tab-versions");
        browser.click("#close");

        rest("DELETE", "/api/tokens/" + issued.get("id").asString(), Map.of());
        browser.click("#hits .title");
        browser.see("#notice", "it was withdrawn");
        browser.seeNo("#hits li");
    }

    @Test
    void anInvitationSendsUntilItIsEndedAndALastRankedPageHasNoNext() throws IOException {
        create("ranked");
        open("is empty");
        browser.click("#manage");
        browser.seeNo("#sharing");
        browser.click("#new-invitation summary");
        browser.type("#invite-label", "desk", Keys.ENTER);
        Invitation invitation =
                Invitation.decode(SecretBytes.copyOf(Files.readAllBytes(browser.download("#issued-save"))));
        browser.see("#issued-fingerprint", invitation.fingerprint());
        browser.click("#issued-close");
        invitation.sendAll(files(10, "ledger"), AddOptions.defaults());
        browser.see("#invitations", "desk");
        browser.click("#invitations button");
        browser.click("#confirm-submit");
        browser.see("#invitations", "There are none");
        assertThatThrownBy(() -> invitation.send(file("late", "ledger"))).hasMessageContaining("cancelled");
        browser.seeNo("#confirm");
        browser.click("#access-close");

        search("ledger");
        browser.see("#summary", "10 hits");
        browser.see("#hits", "sent by desk");
        browser.see("#seen", "The server, blindly");
        browser.seeNo("#next, #any, #filters");
    }

    @Test
    void aGrantIsMadeListedAndRevokedAndTheCollectionDeleted() throws IOException {
        SecretBytes key = SecretBytes.random(32);
        Identity identity = Identity.of(() -> key);
        browser.openAnew(gateway.address() + "/#token=" + TOKEN);
        browser.click("main:not([hidden]) #first, #chooser:not([hidden]) #new");
        browser.click("#shareable");
        browser.type("#name", name, Keys.ENTER);
        browser.see("#collection :checked", name);
        browser.click("#manage");
        browser.click("#new-grant summary");
        browser.click("#share-identity");
        browser.driver.executeCdpCommand(
                "Input.insertText", Map.of("text", new String(identity.encodeAsText(), UTF_8)));
        browser.type("#share-label", "auditor");
        browser.type("#share-recipient", "0000", Keys.ENTER);
        browser.see("#share-problem", "another fingerprint");
        assertAccessible();
        browser.retype("#share-recipient", identity.fingerprint(), Keys.ENTER);
        assertThat(Grant.decode(Files.readAllBytes(browser.download("#issued-save")))
                        .recipient())
                .isEqualTo(identity.fingerprint());
        browser.click("#issued-close");
        browser.see("#grants", "auditor");
        browser.click("#grants button");
        browser.click("#confirm-submit");
        browser.see("#grants", "There are none");

        browser.click("#drop-collection");
        browser.type("#confirm-name", "another", Keys.ENTER);
        browser.see("#confirm-problem", "not its name");
        browser.retype("#confirm-name", name, Keys.ENTER);
        browser.seeNo("#access");
        assertThat(rest("GET", "/api/collections", Map.of()).findValuesAsString("name"))
                .doesNotContain(name);
    }

    /** Runs the steps while the service holds back its next request to this route. */
    private static void whileFrozen(String route, Runnable steps) {
        CompletableFuture<Void> thawed = new CompletableFuture<>();
        CompletableFuture<Void> reached = new CompletableFuture<>();
        rig.tap.beforeNext(route, () -> {
            reached.complete(null);
            thawed.join();
        });
        try {
            steps.run();
            browser.until("a request to " + route, reached::isDone);
        } finally {
            thawed.complete(null);
        }
    }
}
