package org.veilsearch.benchmarks.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.veilsearch.benchmarks.group.Element;
import org.veilsearch.benchmarks.group.Group;
import org.veilsearch.benchmarks.group.Pairing;
import org.veilsearch.benchmarks.group.Pairings;

class KeywordSchemesTest {
    private static final String PROVIDERS = "org.veilsearch.benchmarks.group.Pairings#available";
    private static final byte[] WORD = {1, 2};
    private static final byte[] OTHER = {1, 3};

    @ParameterizedTest
    @MethodSource(PROVIDERS)
    void bcoFindsItsKeywordAloneAndRefusesTheTagThatMatchesAll(String provider) {
        Pairing pairing = Pairings.named(provider);
        Bco scheme = new Bco(pairing);
        Predicate<Bco.Tag> tester = checkedTester(scheme, new Bco(pairing));
        assertThat(scheme.tag(WORD).v()).isNotEqualTo(scheme.tag(WORD).v());
        assertThat(tester).rejects(new Bco.Tag(one(pairing.g1()), Bco.hash(one(pairing.gt()))));
    }

    @ParameterizedTest
    @MethodSource(PROVIDERS)
    void zhangImaiDoesTooAndRepeatsItsTrapdoors(String provider) {
        Pairing pairing = Pairings.named(provider);
        ZhangImai scheme = new ZhangImai(pairing);
        Predicate<ZhangImai.Tag> tester = checkedTester(scheme, new ZhangImai(pairing));
        assertThat(scheme.trapdoor(WORD).rho())
                .isEqualTo(scheme.trapdoor(WORD).rho())
                .isNotEqualTo(scheme.trapdoor(OTHER).rho());
        ZhangImai.Tag tag = scheme.tag(WORD);
        assertThat(tester)
                .rejects(
                        new ZhangImai.Tag(one(pairing.g1()), one(pairing.gt()), one(pairing.gt())),
                        new ZhangImai.Tag(tag.u(), scheme.tag(WORD).v(), tag.mask()));
    }

    @ParameterizedTest
    @MethodSource(PROVIDERS)
    void hveOpensForMatchingPatternsAlone(String provider) {
        Pairing pairing = Pairings.named(provider);
        IovinoPersiano scheme = new IovinoPersiano(pairing, 2);
        Element message = pairing.gt().randomElement();
        IovinoPersiano.Ciphertext ciphertext = scheme.encrypt(new int[] {1, 0}, message);
        for (int first = IovinoPersiano.WILDCARD; first <= 1; first++) {
            for (int second = IovinoPersiano.WILDCARD; second <= 1; second++) {
                Element opened =
                        scheme.decrypter(scheme.key(new int[] {first, second})).apply(ciphertext);
                assertThat(opened.sameAs(message)).isEqualTo(first != 0 && second != 1);
            }
        }
        IovinoPersiano.Key strangers = new IovinoPersiano(pairing, 2).key(new int[] {1, 0});
        assertThat(scheme.decrypter(strangers).apply(ciphertext).sameAs(message))
                .isFalse();
        assertThatThrownBy(() -> scheme.encrypt(new int[] {1, IovinoPersiano.WILDCARD}))
                .hasMessageContaining("from 0");
        assertThatThrownBy(() -> scheme.key(new int[3])).hasMessageContaining("2 symbols");
    }

    @Test
    void elGamalEseIsDeterministicAndChecksItsCiphertexts() {
        ElGamalEse key = new ElGamalEse();
        ElGamalEse.Ciphertext ciphertext = key.encrypt(WORD);
        assertThat(key.decrypt(ciphertext)).isEqualTo(WORD);
        assertThat(ciphertext.encode())
                .isEqualTo(key.encrypt(WORD).encode())
                .isNotEqualTo(key.encrypt(OTHER).encode());
        assertThatThrownBy(() -> new ElGamalEse().decrypt(ciphertext)).isInstanceOf(InvalidCiphertextException.class);
        ciphertext.body()[0] ^= 1;
        assertThatThrownBy(() -> key.decrypt(ciphertext)).isInstanceOf(InvalidCiphertextException.class);
    }

    @Test
    void aMessageOpensOnlyBesideItsOwnTag() {
        TagBoundCipher key = new TagBoundCipher();
        byte[] message = new byte[70];
        TagBoundCipher.Sealed sealed = key.encrypt(WORD, message);
        assertThat(sealed.body()).isNotEqualTo(message);
        assertThat(key.decrypt(WORD, sealed)).isEqualTo(message);
        assertThatThrownBy(() -> key.decrypt(OTHER, sealed)).hasMessageContaining("MAC");
        assertThatThrownBy(() -> new TagBoundCipher().decrypt(WORD, sealed)).hasMessageContaining("MAC");
        sealed.body()[69] ^= 1;
        assertThatThrownBy(() -> key.decrypt(WORD, sealed)).hasMessageContaining("MAC");
    }

    private static <T, D> Predicate<T> checkedTester(KeywordScheme<T, D> scheme, KeywordScheme<T, D> stranger) {
        Predicate<T> tester = scheme.tester(scheme.trapdoor(WORD));
        assertThat(tester).acceptsAll(List.of(scheme.tag(WORD), scheme.tag(WORD)));
        assertThat(tester).rejectsAll(List.of(scheme.tag(OTHER), scheme.tag(new byte[0]), stranger.tag(WORD)));
        return tester;
    }

    private static Element one(Group group) {
        return group.pow(BigInteger.ZERO);
    }
}
