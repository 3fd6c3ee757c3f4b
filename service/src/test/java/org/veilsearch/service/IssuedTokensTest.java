package org.veilsearch.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.AccessControl;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.TokenInfo;
import org.veilsearch.sdk.TokenRole;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Storage;
import org.veilsearch.testing.WithRig;

/** Withdrawal, expiry and quota follow a token's issuer. */
class IssuedTokensTest {
    private static final int OWNER_STORAGE = 200 << 10;

    private final Keyring bob = Keyring.generate();

    @ParameterizedTest
    @EnumSource
    void whatATokenIssuedEndsWithItAndSharesItsQuota(Storage storage, @TempDir Path folder) {
        Map<String, String> settings = new HashMap<>(storage.settings());
        settings.put("veilsearch.limits.owner-storage", OWNER_STORAGE + "B");
        try (Rig rig = new Rig(folder, settings)) {
            withdrawal(rig);
            expiry(rig);
            quota(rig);
        }
    }

    private void withdrawal(Rig rig) {
        DocumentCollection inbox = rig.createShareable(Scheme.PEKS);
        Invitation admins = inbox.access().invite("of the admin");
        SecretBytes laptop = inbox.access().issueToken(TokenRole.OWNER, "laptop");
        Issued issued = issueWith(rig, inbox, open(rig, inbox, laptop).access().issueToken(TokenRole.OWNER, "child"));

        inbox.access().withdrawToken(idOf(inbox, "laptop"));

        assertEnded(rig, inbox, issued);
        assertThat(inbox.access().tokens()).extracting(TokenInfo::label).containsExactly("of the admin");
        assertThat(inbox.access().epoch()).as("since a grant has ended").isEqualTo(2);
        admins.send(WithRig.file("a", "gas"));
    }

    private void expiry(Rig rig) {
        DocumentCollection inbox = rig.createShareable(Scheme.PEKS);
        Instant end = rig.now().plusSeconds(600);
        SecretBytes laptop = inbox.access().issueToken(TokenRole.OWNER, "laptop", end);
        Issued issued = issueWith(rig, inbox, laptop);
        assertThatThrownBy(() -> open(rig, inbox, laptop).access().issueToken(TokenRole.READER, "", end.plusSeconds(1)))
                .hasMessageContaining("cannot outlast");

        rig.maintainAfter(Duration.ofMinutes(11));

        assertEnded(rig, inbox, issued);
        assertThat(inbox.access().rotate().problems()).isEmpty();
    }

    private static void quota(Rig rig) {
        DocumentCollection inbox = rig.create(Scheme.PEKS);
        DocumentCollection laptop = open(rig, inbox, inbox.access().issueToken(TokenRole.OWNER, "laptop"));
        Document half =
                Document.named("half").original(new byte[OWNER_STORAGE / 2]).build();
        open(rig, inbox, laptop.access().issueToken(TokenRole.OWNER, "child")).add(half);
        laptop.access().withdrawToken(idOf(inbox, "child"));

        assertThatThrownBy(() -> laptop.add(half)).hasMessageContaining("owner-storage");
        assertThatThrownBy(() -> open(rig, inbox, laptop.access().issueToken(TokenRole.OWNER, ""))
                        .add(half))
                .hasMessageContaining("owner-storage");
        assertThatThrownBy(() -> laptop.access().invite("").send(half)).hasMessageContaining("owner-storage");
        open(rig, inbox, inbox.access().issueToken(TokenRole.OWNER, "desktop")).add(half);
    }

    private Issued issueWith(Rig rig, DocumentCollection inbox, SecretBytes token) {
        AccessControl access = open(rig, inbox, token).access();
        Issued issued = new Issued(
                List.of(access.issueToken(TokenRole.OWNER, ""), access.issueToken(TokenRole.READER, "")),
                access.invite(""),
                access.share(Identity.of(bob), ShareOptions.defaults().withKeywords(List.of("gas"))));
        issued.invitation.send(WithRig.file("before", "gas"));
        assertThat(Rig.find(rig.accept(issued.grant, bob), "gas")).containsExactly("before");
        return issued;
    }

    private void assertEnded(Rig rig, DocumentCollection inbox, Issued issued) {
        issued.tokens.forEach(token ->
                assertThatThrownBy(() -> open(rig, inbox, token)).hasMessageContaining("does not accept the token"));
        assertThatThrownBy(() -> issued.invitation.send(WithRig.file("after", "gas")))
                .hasMessageContaining("was cancelled");
        assertThatThrownBy(() -> rig.accept(issued.grant, bob)).hasMessageContaining("was revoked");
        assertThat(inbox.access().grants()).isEmpty();
    }

    private static String idOf(DocumentCollection collection, String label) {
        return collection.access().tokens().stream()
                .filter(token -> token.label().equals(label))
                .findFirst()
                .orElseThrow()
                .id();
    }

    private static DocumentCollection open(Rig rig, DocumentCollection collection, SecretBytes token) {
        return rig.client(token).open(collection.name());
    }

    private record Issued(List<SecretBytes> tokens, Invitation invitation, Grant grant) {}
}
