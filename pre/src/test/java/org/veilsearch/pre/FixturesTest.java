package org.veilsearch.pre;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;

/**
 * What the first release wrote, from fictional sample data. The files are never made again: if a test here fails, the
 * change would break what users have stored.
 */
class FixturesTest {
    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.MATCH_ANY,
            names = {"N1024", "EES(439|1087|1171|1499).*", "PS_N.*_INSECURE"})
    void aCapsuleGivesItsKey(PreParameters set) {
        PrePrivateKey key = PrePrivateKey.decode(secret(set + "-private-key"));
        Encapsulation fresh = key.publicKey().encapsulate();

        assertThat(key.publicKey().parameters()).isEqualTo(set);
        assertThat(key.open(Capsule.decode(read(set + "-capsule")))).isEqualTo(secret(set + "-capsule-key"));
        assertThat(key.open(fresh.capsule())).isEqualTo(fresh.key());
    }

    @Test
    void reEncryption() {
        PrePrivateKey delegator = PrePrivateKey.decode(secret("N1024-private-key"));
        PrePrivateKey delegatee = PrePrivateKey.decode(secret("delegatee-private-key"));
        ReEncryptionKey key = ReEncryptionKey.decode(secret("re-encryption-key"));
        Capsule moved = Capsule.decode(read("re-encrypted-capsule"));

        assertThat(delegator.publicKey().encode()).isEqualTo(read("N1024-public-key"));
        assertThat(key.isFrom(PrePublicKey.decode(read("N1024-public-key")))).isTrue();
        assertThat(delegator.reEncryptionKeyTo(delegatee).encode()).isEqualTo(secret("re-encryption-key"));
        assertThat(moved.hops()).isEqualTo(1);
        assertThat(delegatee.open(moved))
                .isEqualTo(secret("N1024-capsule-key"))
                .isEqualTo(delegatee.open(key.reEncrypt(Capsule.decode(read("N1024-capsule")))));
        assertThatThrownBy(() -> delegator.open(moved)).isInstanceOf(WrongKeyException.class);
    }

    @Test
    void delegation() {
        PrePrivateKey delegatee = PrePrivateKey.decode(secret("delegatee-private-key"));

        assertThat(Delegation.reply(delegatee, secret("offer-to-delegatee"))).isEqualTo(secret("reply"));
        assertThat(Delegation.finish(secret("offer-to-proxy"), secret("reply")).encode())
                .isEqualTo(secret("re-encryption-key"));
    }

    private static byte[] read(String name) {
        try (InputStream in = FixturesTest.class.getResourceAsStream("/fixtures/" + name + ".bin")) {
            return requireNonNull(in, name).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static SecretBytes secret(String name) {
        return SecretBytes.copyOf(read(name));
    }
}
