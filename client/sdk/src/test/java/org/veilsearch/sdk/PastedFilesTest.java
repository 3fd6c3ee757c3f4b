package org.veilsearch.sdk;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.WrongKeyException;

/** What people paste, mail and save by hand. */
class PastedFilesTest {
    private final Keyring keyring = Keyring.generate();
    private final Identity identity = Identity.of(keyring);
    private final String text = new String(identity.encodeAsText(), US_ASCII);

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "windows-1252"})
    void anIdentitySurvivesMailAndEditors(String charset) {
        for (String pasted : List.of(
                text,
                "IDENTITY of Zoë:\r\n" + text.replace("\n", "\r\n") + "Regards",
                text.replaceAll("(?m)^", "> >\u00a0"),
                text.replace('\n', ' '),
                text.replace("-----", "\u2014\u2013"),
                text.replace("\n", "=20\n"),
                text + "You wrote:\n" + text.replaceAll("(?m)^", "> "))) {
            assertThat(Identity.decode(pasted.getBytes(Charset.forName(charset)))
                            .fingerprint())
                    .as(pasted)
                    .isEqualTo(identity.fingerprint());
        }
    }

    @Test
    void theBinaryFormIsStillRead() {
        assertThat(Identity.decode(identity.encode()).fingerprint()).isEqualTo(identity.fingerprint());
    }

    @Test
    void aCutChangedOrDoubleIdentityIsRefused() {
        for (int length = 0; length < text.indexOf("\n-----END"); length += 37) {
            byte[] cut = text.substring(0, length).getBytes(US_ASCII);
            assertThatThrownBy(() -> Identity.decode(cut)).isInstanceOf(DamagedDataException.class);
        }
        byte[] changed = identity.encodeAsText();
        changed[200] = (byte) (changed[200] == 'A' ? 'B' : 'A');
        assertThatThrownBy(() -> Identity.decode(changed)).isInstanceOf(DamagedDataException.class);
        String other = new String(Identity.of(Keyring.generate()).encodeAsText(), US_ASCII);
        assertThatThrownBy(() -> Identity.decode((text + other).getBytes(US_ASCII)))
                .hasMessageContaining("more than one identity");
    }

    @Test
    void aRecoveryCodeIsFoundAmongSentencesUnlessThereAreTwo() {
        String saved = "The keyring is /home/ann/.veilsearch/keyring.\r\n" + new String(keyring.recoveryCode())
                + "\r\nWrite down this code.";
        assertThat(Identity.of(Keyring.recover(saved.toCharArray())).fingerprint())
                .isEqualTo(identity.fingerprint());
        char[] two = (saved + "\n" + new String(Keyring.generate().recoveryCode())).toCharArray();
        assertThatThrownBy(() -> Keyring.recover(two))
                .isInstanceOf(WrongKeyException.class)
                .hasMessageContaining("more than one");
    }
}
