package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Invitation;
import tools.jackson.databind.JsonNode;

/** Tokens, invitations and grants on the page, in real Chromium. */
@Tag("long")
class PageAccessTest extends WithPage {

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
}
