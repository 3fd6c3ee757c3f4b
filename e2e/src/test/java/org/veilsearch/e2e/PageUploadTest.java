package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.veilsearch.testing.Checkout;

/** Adding files on the page, in real Chromium, also through outages and reloads. */
@Tag("long")
class PageUploadTest extends WithPage {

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
        whileFrozen("POST documents", () -> {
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
    void anInterruptedMailboxSaysHowMuchWasStoredAndGoesOnFromThere() throws IOException {
        create("peks");
        open("is empty");
        // An inbox stores 128 mails at a time, so only the last two travel in a small request.
        rig.tap.cutOff((route, body) -> route.equals("POST documents") && body.length < 100_000);
        String mails = IntStream.range(0, 130)
                .mapToObj(i -> MAIL.formatted(1, "gas " + i, ""))
                .collect(Collectors.joining());
        browser.pick("#files", List.of(write("box.mbox", mails)));
        browser.see("#uploads", "Interrupted, after at least 128 documents");
        assertThat(found("gas")).hasSize(128);
        rig.tap.reset();
        browser.click("#upload-again");
        browser.see("#uploads", "Stored 2 documents, and 128 were there");
        browser.see("#summary", "130 documents");
    }
}
