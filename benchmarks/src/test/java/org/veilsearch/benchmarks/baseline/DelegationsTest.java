package org.veilsearch.benchmarks.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import net.sf.ntru.encrypt.EncryptionKeyPair;
import net.sf.ntru.encrypt.EncryptionParameters;
import net.sf.ntru.encrypt.NtruEncrypt;
import net.sf.ntru.exception.NtruException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.veilsearch.benchmarks.group.Element;
import org.veilsearch.benchmarks.group.Pairings;

class DelegationsTest {
    private static final String PROVIDERS = "org.veilsearch.benchmarks.group.Pairings#available";

    @Test
    void bbs98OpensForTheRightUserAlone() {
        Bbs98 scheme = new Bbs98();
        Element message = scheme.randomMessage();
        Bbs98.Ciphertext original = roundTrip(scheme, message);
        assertThat(scheme.decryptAsBob(original).sameAs(message)).isFalse();
        assertThat(scheme.decryptAsAlice(scheme.reEncrypt(original)).sameAs(message))
                .isFalse();
        assertThat(scheme.encrypt(message).masked().sameAs(original.masked())).isFalse();
    }

    @Test
    void wengRefusesEveryAlteredPart() {
        Weng scheme = new Weng();
        Weng.Original c = roundTrip(scheme, scheme.randomMessage());
        Weng.Original other = scheme.encrypt(scheme.randomMessage());
        for (Weng.Original altered : List.of(
                new Weng.Original(other.d(), c.e(), c.f(), c.s()),
                new Weng.Original(c.d(), other.e(), c.f(), c.s()),
                new Weng.Original(c.d(), c.e(), other.f(), c.s()),
                new Weng.Original(c.d(), c.e(), c.f(), other.s()))) {
            assertThatThrownBy(() -> scheme.reEncrypt(altered)).hasMessageContaining("proof");
            assertThatThrownBy(() -> scheme.decryptAsAlice(altered)).hasMessageContaining("proof");
        }
        for (Weng.Delegated altered : List.of(
                new Weng.Delegated(c.e(), c.f()),
                new Weng.Delegated(scheme.reEncrypt(c).e(), other.f()))) {
            assertThatThrownBy(() -> scheme.decryptAsBob(altered)).isInstanceOf(InvalidCiphertextException.class);
        }
    }

    @ParameterizedTest
    @MethodSource(PROVIDERS)
    void atenieseOpensForTheRightUserAlone(String provider) {
        Ateniese scheme = new Ateniese(Pairings.named(provider));
        Ateniese strangers = new Ateniese(Pairings.named(provider));
        Element message = scheme.randomMessage();
        Ateniese.Ciphertext original = roundTrip(scheme, message);
        assertThat(strangers.decryptAsAlice(original).sameAs(message)).isFalse();
        assertThat(strangers.decryptAsBob(scheme.reEncrypt(original)).sameAs(message))
                .isFalse();
        assertThat(scheme.decryptAsBob(strangers.reEncrypt(original)).sameAs(message))
                .isFalse();
    }

    @ParameterizedTest
    @MethodSource(PROVIDERS)
    void libertVergnaudRefusesEveryAlteredPart(String provider) {
        LibertVergnaud scheme = new LibertVergnaud(Pairings.named(provider));
        LibertVergnaud.Original c = roundTrip(scheme, scheme.randomMessage());
        LibertVergnaud.Original other = scheme.encrypt(scheme.randomMessage());
        LibertVergnaud.Signed signed = c.signed();
        LibertVergnaud.Signed forged = new LibertVergnaud.Signed(
                signed.verifier(), other.signed().masked(), signed.bound(), signed.signature());
        assertThatThrownBy(() -> scheme.reEncrypt(new LibertVergnaud.Original(c.keyed(), forged)))
                .hasMessageContaining("signature");
        assertThatThrownBy(() -> scheme.decryptAsAlice(new LibertVergnaud.Original(other.keyed(), signed)))
                .hasMessageContaining("belong together");

        LibertVergnaud.Delegated d = scheme.reEncrypt(c);
        LibertVergnaud.Delegated again = scheme.reEncrypt(c);
        assertThatThrownBy(() -> scheme.decryptAsBob(new LibertVergnaud.Delegated(d.p(), again.q(), d.s(), signed)))
                .hasMessageContaining("not Bob's");
        assertThatThrownBy(() -> scheme.decryptAsBob(new LibertVergnaud.Delegated(d.p(), d.q(), again.s(), signed)))
                .hasMessageContaining("belong together");
    }

    @Test
    void aonoHasThePapersSizesAndTheCalculatedNoise() {
        Aono scheme = new Aono();
        byte[] message = scheme.randomMessage();
        assertThat(scheme.decryptAsBob(roundTrip(scheme, message))).isNotEqualTo(message);
        assertThat(scheme.sizes()).containsExactly(60 * 1024, 60 * 1024, 2520 * 1024, 672);

        double variance = Stream.generate(() -> scheme.bobsPhases(scheme.reEncrypt(scheme.encrypt(new byte[16]))))
                .limit(200)
                .flatMapToInt(Arrays::stream)
                .mapToDouble(phase -> Math.pow(Math.min(phase, Aono.Q - phase), 2))
                .average()
                .orElseThrow();
        double calculated =
                4 * Aono.N * Math.pow(Aono.DEVIATION, 4) + Aono.N * Aono.Q_BITS * Math.pow(Aono.DEVIATION, 2) / 2;
        assertThat(Math.sqrt(variance / calculated)).isBetween(0.85, 1.15);
    }

    @Test
    void rowsOfTheLargestNumbersDoNotSpillIntoTheirNeighbours() {
        RowSum sum = new RowSum(4);
        for (int i = 0; i < 5003; i++) {
            sum.add(RowSum.pack(new int[] {4095, 0, 1, 4095}));
        }
        assertThat(sum.finish()).containsExactly(4095 * 5003, 0, 5003, 4095 * 5003);
    }

    @Test
    void plainNtruOpensForItsKeyAlone() {
        NtruEncrypt ntru = new NtruEncrypt(EncryptionParameters.EES1171EP1_FAST);
        EncryptionKeyPair keys = ntru.generateKeyPairSingleThread();
        byte[] ciphertext = ntru.encrypt(new byte[] {7}, keys.getPublic());
        assertThat(ntru.decrypt(ciphertext, keys)).containsExactly(7);
        assertThatThrownBy(() -> ntru.decrypt(ciphertext, ntru.generateKeyPairSingleThread()))
                .isInstanceOf(NtruException.class);
    }

    private static <M, A, B> A roundTrip(Delegation<M, A, B> scheme, M message) {
        A original = scheme.encrypt(message);
        assertThat(Delegation.same(message, scheme.decryptAsAlice(original))).isTrue();
        assertThat(Delegation.same(message, scheme.decryptAsBob(scheme.reEncrypt(original))))
                .isTrue();
        assertThat(Delegation.same(message, scheme.randomMessage())).isFalse();
        return original;
    }
}
