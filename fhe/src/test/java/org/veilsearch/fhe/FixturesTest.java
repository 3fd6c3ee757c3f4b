package org.veilsearch.fhe;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;

/**
 * What the first release wrote and, in the folder {@code 2}, what release 0.2.0 added, from fictional sample data. The files
 * are never made again: if a test here fails, the change would break what users have stored.
 */
class FixturesTest {
    @ParameterizedTest
    @EnumSource(names = {"F", "PAPER_L_WEAK", "PAPER_M"})
    void aSeedGivesTheKeyOfItsCiphertexts(FheParameters set) {
        ClientKey key = ClientKey.decode(secret(set + "-client-key"));

        assertThat(key.parameters()).isEqualTo(set);
        assertThat(key.decrypt(EncryptedBit.decode(read(set + "-true")))).isTrue();
        assertThat(EncryptedInteger.decodeAll(read(set + "-five-and-two")).stream()
                        .map(value -> key.decrypt(value).intValue()))
                .containsExactly(5, 2);
    }

    /** An evaluation key takes megabytes, so it is made again from its seeds, and must be the same to the bit. */
    @ParameterizedTest
    @EnumSource(names = {"F", "PAPER_L_WEAK", "PAPER_M"})
    void anEvaluationKeyComputesOnThem(FheParameters set) {
        ClientKey key = ClientKey.decode(secret(set + "-client-key"));
        EvaluationKey server = TestKeys.of(set).server();
        List<EncryptedInteger> values = EncryptedInteger.decodeAll(read(set + "-five-and-two"));
        EncryptedInteger sum = server.integers(1).add(values.get(0), values.get(1));

        assertThat(Primitives.sha256().digest(server.encode())).isEqualTo(read(set + "-evaluation-key-sha256"));
        assertThat(key.decrypt(sum)).isEqualTo(7);
        assertThat(key.decrypt(server.nand(EncryptedBit.decode(read(set + "-true")), sum.bit(0))))
                .isFalse();
    }

    @Test
    void setGWithItsPublicKeyAndPackedIntegers() {
        ClientKey key = ClientKey.decode(secret("2/G-client-key"));
        FhePublicKey open = FhePublicKey.decode(read("2/G-public-key"));
        EvaluationKey server = TestKeys.of(FheParameters.G).server();
        List<EncryptedInteger> values = EncryptedInteger.decodeAll(read("2/G-five-and-two"));

        EncryptedInteger sum = server.integers(1).add(values.get(0), values.get(1));

        assertThat(key.publicKey().encode()).isEqualTo(read("2/G-public-key"));
        assertThat(Primitives.sha256().digest(server.encode())).isEqualTo(read("2/G-evaluation-key-sha256"));
        assertThat(key.decrypt(open.encrypt(6, 3))).isEqualTo(6);
        assertThat(key.decrypt(sum)).isEqualTo(7);
        assertThat(key.decrypt(server.nand(EncryptedBit.decode(read("2/G-true")), sum.bit(0))))
                .isFalse();
    }

    @Test
    void signedIntegersThatAreNotPacked() {
        assertThat(ClientKey.decode(secret("2/G-client-key"))
                        .decrypt(EncryptedInteger.decode(read("2/G-computed-minus-three"))))
                .isEqualTo(-3);
        assertThat(ClientKey.decode(secret("F-client-key")).decrypt(EncryptedInteger.decode(read("2/F-minus-three"))))
                .isEqualTo(-3);
    }

    @Test
    void theRingLayer() {
        NgsKey key = NgsKey.decode(secret("ngs-key"));
        NgsScalar scalar = NgsScalar.decode(read("ngs-scalar"));
        int[] message = new int[NgsRing.DEGREE];
        System.arraycopy(new int[] {1, 2, 3}, 0, message, 0, 3);

        assertThat(key.decrypt(scalar)).isEqualTo(message);
        assertThat(key.decrypt(scalar.multiply(NgsVector.decode(read("ngs-vector-of-true")))))
                .isEqualTo(message);
        assertThat(key.decrypt(scalar.multiply(key.encryptVector(false)))).containsOnly(0);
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
