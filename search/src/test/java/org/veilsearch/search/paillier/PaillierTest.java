package org.veilsearch.search.paillier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.search.ModulusSize;
import org.veilsearch.search.internal.PaillierGroup;

class PaillierTest {
    private static final PaillierPrivateKey KEY = PaillierPrivateKey.decode(
            PaillierPrivateKey.generate(ModulusSize.BITS_2048).encode());
    private static final PaillierPublicKey OPEN =
            PaillierPublicKey.decode(KEY.publicKey().encode());
    private static final BigInteger N = OPEN.modulus();

    @Test
    void computesOnCiphertextsModuloN() {
        Random random = new Random(1);
        assertThat(N.bitLength()).isEqualTo(2048);
        for (BigInteger x : List.of(BigInteger.ZERO, N.subtract(BigInteger.ONE), new BigInteger(2047, random))) {
            BigInteger y = new BigInteger(2047, random);
            assertThat(KEY.decrypt(OPEN.encrypt(x))).isEqualTo(x);
            assertThat(KEY.decrypt(OPEN.pack(List.of(OPEN.encrypt(x), OPEN.encrypt(y)), 15)))
                    .isEqualTo(x.add(y.shiftLeft(15)).mod(N));
            assertThat(KEY.decrypt(OPEN.multiply(OPEN.encrypt(x), y.negate())))
                    .isEqualTo(x.multiply(y).negate().mod(N));
        }
    }

    @Test
    void decryptsTheTextbookForm() {
        BigInteger square = N.pow(2);
        BigInteger ciphertext = N.add(BigInteger.ONE)
                .modPow(BigInteger.TEN, square)
                .multiply(BigInteger.valueOf(12345).modPow(N, square))
                .mod(square);
        assertThat(KEY.decrypt(OPEN.ciphertext(ciphertext))).isEqualTo(BigInteger.TEN);
    }

    @Test
    void eachEncryptionOfZeroServesOnce() {
        PaillierPublicKey.Zeros zeros = OPEN.precompute(2);
        assertThat(List.of(zeros.encrypt(BigInteger.ONE), zeros.encrypt(BigInteger.ONE), OPEN.encrypt(BigInteger.ONE)))
                .doesNotHaveDuplicates();
        assertThatThrownBy(() -> zeros.encrypt(BigInteger.ONE)).hasMessageContaining("precompute more");
    }

    @Test
    void oneSeedGivesEachKeyItsOwnExponents() {
        SecretBytes seed = SecretBytes.copyOf(new byte[32]);
        BigInteger square = N.pow(2);
        BigInteger base = OPEN.encrypt(BigInteger.ZERO).toBigInteger();
        PaillierGroup first = new PaillierGroup(N, base);
        PaillierGroup squared = new PaillierGroup(N, base.modPow(BigInteger.TWO, square));
        BigInteger zero = first.zeros(1, seed).get(0);

        assertThat(first.zeros(1, seed)).containsExactly(zero);
        assertThat(squared.zeros(1, seed)).doesNotContain(zero.modPow(BigInteger.TWO, square));
    }

    @Test
    void aCiphertextSurvivesAsANumber() {
        PaillierCiphertext ten = OPEN.encrypt(BigInteger.TEN);
        assertThat(OPEN.ciphertext(ten.toBigInteger())).isEqualTo(ten).hasSameHashCodeAs(ten);
    }

    @Test
    void aCiphertextOfAnotherKeyIsRefusedEverywhere() {
        PaillierCiphertext foreign = PaillierPrivateKey.generate(ModulusSize.PAPER_1024_WEAK)
                .publicKey()
                .encrypt(BigInteger.TEN);
        List<Runnable> uses = List.of(
                () -> KEY.decrypt(foreign),
                () -> OPEN.multiply(foreign, BigInteger.TWO),
                () -> OPEN.add(List.of(OPEN.encrypt(BigInteger.ONE), foreign)));
        uses.forEach(use -> assertThatThrownBy(use::run).isInstanceOf(WrongKeyException.class));
    }

    @Test
    void refusesWhatIsNoCiphertextPlaintextOrKey() {
        for (BigInteger wrong : List.of(BigInteger.ZERO, N, N.pow(2).add(BigInteger.ONE), BigInteger.ONE.negate())) {
            assertThatThrownBy(() -> OPEN.ciphertext(wrong)).isInstanceOf(DamagedDataException.class);
        }
        assertThatThrownBy(() -> OPEN.precompute(-1)).hasMessageContaining("0 or more");
        assertThatThrownBy(() -> OPEN.encrypt(N)).isInstanceOf(IllegalArgumentException.class);
        byte[] huge = new Format("PAPK", 1, "key").encoder().i32(1 << 20).finishWithChecksum();
        assertThatThrownBy(() -> PaillierPublicKey.decode(huge)).hasMessageContaining("2048 or 3072 bits");
    }
}
