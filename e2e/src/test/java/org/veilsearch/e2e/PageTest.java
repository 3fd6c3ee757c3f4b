package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** Searching and reading on the page, in real Chromium. */
@Tag("long")
class PageTest extends WithPage {
    private static final String HOSTILE_NAME = "<img src=x onerror=document.title='run'>\"&amp;.txt";
    private static final String HOSTILE_SUBJECT = "<script>document.title='run'</script><b>Turbine</b>";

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
}
