package org.veilsearch.peks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;

class EseTest {
    private static final EsePrivateKey KEY = new EsePrivateKey(SecretBytes.copyOf(new byte[32]));
    private static final byte[] CIPHERTEXT = KEY.publicKey().encrypt(TestKeys.keyword(0));

    @Test
    void messagesOfAnyLengthComeBackThroughStoredKeys() {
        EsePrivateKey key = EsePrivateKey.generate();
        EsePublicKey sender = EsePublicKey.decode(key.publicKey().encode());
        EsePrivateKey receiver = EsePrivateKey.decode(key.encode());
        for (int length : new int[] {0, 1, 32, 1025, 100_000}) {
            byte[] message = new byte[length];
            new Random(length).nextBytes(message);
            byte[] ciphertext = sender.encrypt(message);
            assertThat(ciphertext)
                    .hasSize(length + 1806)
                    .isEqualTo(key.publicKey().encrypt(message));
            assertThat(receiver.decrypt(ciphertext)).isEqualTo(message);
        }
    }

    /** A change here would make every stored ciphertext unfindable. */
    @Test
    void aCiphertextIsTheSameForever() {
        assertThat(HexFormat.of().formatHex(Primitives.sha256().digest(CIPHERTEXT)))
                .isEqualTo("e5240a9cf0a6102de91cfa5d3b78adbec868ac6b4aade1840a46c5d2637c35f8");
    }

    @Test
    void anotherMessageOrKeyGivesAnUnrelatedCiphertext() {
        for (byte[] other : new byte[][] {
            KEY.publicKey().encrypt(TestKeys.keyword(1)),
            EsePrivateKey.generate().publicKey().encrypt(TestKeys.keyword(0))
        }) {
            assertThat(IntStream.range(0, other.length).filter(i -> other[i] == CIPHERTEXT[i]))
                    .hasSizeLessThan(50);
        }
        byte[] zeros = KEY.publicKey().encrypt(new byte[1000]);
        assertThat(IntStream.range(0, zeros.length).filter(i -> zeros[i] == 0)).hasSizeLessThan(50);
    }

    @Test
    void theNoiseIsAsCalculatedAndFarFromWrapping() {
        int[] phases = IntStream.range(0, 500)
                .mapToObj(i -> KEY.publicKey().encrypt(TestKeys.keyword(i)))
                .map(ciphertext -> EsePublicKey.CIPHERTEXT.decodeWithChecksum(ciphertext, in -> {
                    int[] capsule = in.packed(EsePublicKey.DEGREE, EsePublicKey.MODULUS_BITS, EsePublicKey.MODULUS);
                    in.bytes();
                    return KEY.phases(capsule);
                }))
                .flatMapToInt(Arrays::stream)
                .toArray();
        assertThat(Math.sqrt(Arrays.stream(phases).map(x -> x * x).average().orElseThrow()))
                .isCloseTo(Math.sqrt(2 * 9 * 1024 * 4 / 9.0), within(3.0));
        assertThat(Arrays.stream(phases).map(Math::abs).max().orElseThrow()).isLessThan(600);
    }

    @Test
    void reductionModulo3IsExact() {
        for (int value = -EsePublicKey.MODULUS / 2; value <= EsePublicKey.MODULUS / 2; value++) {
            assertThat(EsePrivateKey.centredModulo3(value)).isEqualTo(Math.floorMod(value + 1, 3) - 1);
        }
    }

    @Test
    void aWrongKeyAndDamageAreDifferentErrors() {
        assertThatThrownBy(() -> EsePrivateKey.generate().decrypt(CIPHERTEXT)).isInstanceOf(WrongKeyException.class);
        assertThatThrownBy(() -> KEY.decrypt(Arrays.copyOf(CIPHERTEXT, CIPHERTEXT.length - 1)))
                .isInstanceOf(DamagedDataException.class);
        assertThatThrownBy(() -> EsePublicKey.decode(CIPHERTEXT)).isInstanceOf(DamagedDataException.class);
    }

    @Test
    void aForgeryWithARightChecksumIsRefused() {
        int end = CIPHERTEXT.length - Integer.BYTES;
        for (int at = 6; at < end; at++) {
            byte[] forged = CIPHERTEXT.clone();
            forged[at] ^= 1;
            CRC32C checksum = new CRC32C();
            checksum.update(forged, 0, end);
            ByteBuffer.wrap(forged).putInt(end, (int) checksum.getValue());
            assertThatThrownBy(() -> KEY.decrypt(forged))
                    .isInstanceOfAny(WrongKeyException.class, DamagedDataException.class)
                    .hasMessageNotContaining("checksum");
        }
    }

    @Test
    void aPublicKeyThatWouldHideNothingIsRefused() {
        byte[] zero = new EsePublicKey(new int[EsePublicKey.DEGREE]).encode();
        assertThatThrownBy(() -> EsePublicKey.decode(zero)).hasMessageContaining("no private key gives it");
    }
}
