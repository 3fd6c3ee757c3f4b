package org.veilsearch.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.WrongKeyException;

class KeyringTest {
    private final Keyring keyring = Keyring.generate();

    @TempDir
    Path folder;

    @Test
    void opensWithItsPassphraseInAnyUnicodeFormAndNoOther() throws IOException {
        Path file = folder.resolve("home/keyring");
        keyring.save(file, "caf\u00e9".toCharArray());
        assertThat(Keyring.open(file, "cafe\u0301".toCharArray()).load()).isEqualTo(keyring.load());
        assertThatThrownBy(() -> Keyring.open(file, "cafe".toCharArray())).isInstanceOf(WrongKeyException.class);
        assertThatThrownBy(() -> Keyring.generate().save(file, "other".toCharArray()))
                .hasMessageContaining("already a keyring");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void tellsDamageAndALaterFormatFromAWrongPassphrase() throws IOException {
        Path file = folder.resolve("keyring");
        char[] passphrase = "x".toCharArray();
        keyring.save(file, passphrase);
        byte[] whole = Files.readAllBytes(file);
        for (int at = 0; at < whole.length; at++) {
            byte[] flipped = whole.clone();
            flipped[at] ^= 2;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at))) {
                Files.write(file, damaged);
                assertThatThrownBy(() -> Keyring.open(file, passphrase))
                        .isInstanceOf(DamagedDataException.class)
                        .hasMessageContaining("recovery code");
            }
        }
        whole[4] = 99;
        whole[5] = ~99;
        Files.write(file, whole);
        assertThatThrownBy(() -> Keyring.open(file, passphrase)).isInstanceOf(NewerFormatException.class);
    }

    @Test
    void aRecoveryCodeSurvivesCopyingByHandButNoWrongLetter() {
        String code = new String(keyring.recoveryCode());
        String copied =
                " " + code.replace('O', '0').replace('I', '1').replace('-', ' ').toLowerCase(Locale.ROOT) + "\r\n";
        assertThat(Keyring.recover(copied.toCharArray()).load()).isEqualTo(keyring.load());
        for (int at = 0; at < code.length(); at++) {
            char[] wrong = code.toCharArray();
            wrong[at] = wrong[at] == 'Z' ? 'Y' : 'Z';
            assertThatThrownBy(() -> Keyring.recover(wrong)).isInstanceOf(WrongKeyException.class);
        }
    }
}
