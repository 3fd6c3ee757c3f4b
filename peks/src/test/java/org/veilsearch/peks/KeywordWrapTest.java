package org.veilsearch.peks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.FixedGaussian;
import org.veilsearch.core.internal.random.RandomStream;

class KeywordWrapTest {
    private static final WideSecretLattice LATTICE = TestKeys.wide();
    private static final WrapMasterKey MASTER = new WrapMasterKey(LATTICE);
    private static final WrapPublicKey PUBLIC =
            WrapPublicKey.decode(MASTER.publicKey().encode());
    private static final List<byte[]> CONTEXT = context("epoch", "collection/document", "record");
    private static final SecretBytes DATA_KEY = secret(-1);
    private static final WrapUserKey USER =
            WrapUserKey.decode(MASTER.extract(secret(0)).encode());

    @ParameterizedTest
    @CsvSource({"1, 64", "64, 64", "65, 128", "2049, 2112", "8192, 8192"})
    void theKeyOfAnyOfItsNamesOpensAWrapAndNoOtherDoes(int count, int slots) {
        byte[] encoded = PUBLIC.wrap(DATA_KEY, names(count), CONTEXT).encode();
        KeywordWrap wrap = KeywordWrap.decode(encoded);

        assertThat(encoded).hasSize(10 + 9760 + 40 * slots);
        for (int name : new int[] {0, count / 2, count - 1}) {
            assertThat(MASTER.extract(secret(name)).open(PUBLIC, wrap, CONTEXT)).isEqualTo(DATA_KEY);
        }
        assertThatThrownBy(() -> MASTER.extract(secret(count)).open(PUBLIC, wrap, CONTEXT))
                .isInstanceOf(WrongKeyException.class);
    }

    /** The whole wrap once more, from its definition. Rounding would hide missing noise, so that is compared before it. */
    @Test
    void aWrapIsWhatItsDefinitionSays() {
        WidePublicLattice lattice = LATTICE.publicLattice();
        SecretBytes coins = Primitives.deriveKey(
                DATA_KEY, "wrap", lattice.digest(), CONTEXT.get(0), CONTEXT.get(1), CONTEXT.get(2));
        RandomStream stream = RandomStream.keyed(coins);
        FixedGaussian noise = new FixedGaussian(3.2);
        int[] r = noise.sample(stream, Schoolbook.N);
        int[] e1 = noise.sample(stream, Schoolbook.N);
        long[] u = Schoolbook.window(r, Schoolbook.publicPolynomial(lattice), Schoolbook.N);
        Arrays.setAll(u, i -> Math.floorMod(u[i] + e1[i], Schoolbook.Q));
        WrapMaker maker = new WrapMaker(lattice, DATA_KEY, CONTEXT);
        List<byte[]> slots = new ArrayList<>();
        IntStream.Builder everyE = IntStream.builder();
        for (SecretBytes name : names(40)) {
            int[] e = noise.sample(RandomStream.keyed(Primitives.deriveKey(coins, "slot", name.expose())), 64);
            long[] x = Schoolbook.window(r, Schoolbook.coefficients(lattice.point(name.expose())), 64);
            Arrays.setAll(x, j -> Math.floorMod(x[j] + e[j], Schoolbook.Q));
            Arrays.stream(e).forEach(everyE);
            assertThat(maker.noisyWindow(name)).isEqualTo(x);
            byte[] uHash = Primitives.sha256().digest(WideRing.pack(u));
            slots.add(xor(
                    unmasked(x),
                    RandomStream.keyed(Primitives.deriveKey(name, "slot mask", uHash))
                            .nextBytes(40)));
        }
        Stream.generate(() -> stream.nextBytes(40)).limit(24).forEach(slots::add);
        slots.sort(Arrays::compareUnsigned);

        assertThat(List.of(r, e1, everyE.build().toArray()))
                .allSatisfy(drawn -> assertThat(Schoolbook.meanSquare(drawn)).isCloseTo(10.24, within(1.1)));
        assertThat(PUBLIC.wrap(DATA_KEY, names(40), CONTEXT).encode())
                .isEqualTo(new KeywordWrap(u, join(slots), Primitives.prf(DATA_KEY, "wrap check")).encode());
    }

    /** If this fails, recipients would refuse every stored wrap. Never pin anew. */
    @Test
    void wrapsArePinnedWhateverTheOrderAndRepeatsOfTheirNames() {
        MessageDigest digest = Primitives.sha256();
        for (int i = 0; i < 50; i++) {
            List<SecretBytes> names = new ArrayList<>(names(3 * i));
            names.addAll(names(i));
            Collections.shuffle(names);
            digest.update(PUBLIC.wrap(secret(-i), names, CONTEXT).encode());
        }

        assertThat(HexFormat.of().formatHex(digest.digest()))
                .isEqualTo("97a989ace04417e83dd85590f8154dbff1d05f801d3c1e2076851306df6d0d20");
    }

    @Test
    void everyAlterationIsRefusedWithOneError() {
        KeywordWrap wrap = PUBLIC.wrap(DATA_KEY, names(5), CONTEXT);
        WrapMaker maker = new WrapMaker(LATTICE.publicLattice(), DATA_KEY, CONTEXT);
        byte[] slot = maker.slot(secret(0));
        long[] u = wrap.u().clone();
        u[77] = (u[77] + 1) % Schoolbook.Q;
        // Masked anew, this slot still decodes to the data key. Only making u again can refuse it.
        byte[] remasked = xor(
                xor(slot, WrapMaker.mask(secret(0), maker.uHash())), WrapMaker.mask(secret(0), WrapMaker.hashOf(u)));
        List<Runnable> attempts = new ArrayList<>(List.of(
                () -> open(new KeywordWrap(u, wrap.slots(), wrap.check())),
                () -> open(new KeywordWrap(u, remasked, wrap.check())),
                () -> open(new KeywordWrap(u, join(List.of(remasked, slot)), wrap.check())),
                () -> open(new KeywordWrap(wrap.u(), wrap.slots(), flipped(wrap.check(), 255))),
                () -> open(PUBLIC.wrap(DATA_KEY, List.of(secret(1)), CONTEXT)),
                () -> USER.open(PUBLIC, wrap, context("other", "collection/document", "record")),
                () -> USER.open(PUBLIC, wrap, context("epoch", "collection/other", "record")),
                () -> USER.open(PUBLIC, wrap, context("epoch", "collection/document", "other"))));
        IntStream.range(0, 40)
                .forEach(bit -> attempts.add(() -> open(new KeywordWrap(wrap.u(), flipped(slot, bit), wrap.check()))));

        assertThat(open(new KeywordWrap(wrap.u(), slot, wrap.check()))).isEqualTo(DATA_KEY);
        assertThat(attempts.stream()
                        .map(attempt -> String.valueOf(catchThrowable(attempt::run)))
                        .distinct())
                .singleElement()
                .asString()
                .contains("WrongKeyException");
    }

    /** A slot that is one level off decodes to the same key or not, as t dictates. Acceptance must not show which. */
    @Test
    void theHonestSlotIsAcceptedBesideAnyNeighbour() {
        WrapMaker maker = new WrapMaker(LATTICE.publicLattice(), DATA_KEY, CONTEXT);
        KeywordWrap wrap = maker.wrap(names(1));
        byte[] honest = maker.slot(secret(0));
        byte[] mask = WrapMaker.mask(secret(0), maker.uHash());
        for (int i = 0; i < 128; i++) {
            int[] levels = KeywordWrap.FORMAT.decodeFields(xor(honest, mask), in -> in.packed(64, 5, 32));
            levels[i / 2] += i % 2 == 0 ? 1 : -1;
            byte[] neighbour = xor(new Encoder().packed(levels, 5).finish(), mask);

            assertThat(open(new KeywordWrap(wrap.u(), join(List.of(neighbour, honest)), wrap.check())))
                    .isEqualTo(DATA_KEY);
            assertThat(open(new KeywordWrap(wrap.u(), join(List.of(honest, neighbour)), wrap.check())))
                    .isEqualTo(DATA_KEY);
        }
    }

    @Test
    void aWrapMadeFromThePointOrThePreimageWithoutTheNameIsRefused() {
        WrapMaker maker = new WrapMaker(LATTICE.publicLattice(), DATA_KEY, CONTEXT);
        KeywordWrap wrap = maker.wrap(List.of());
        byte[] fromPoint = unmasked(maker.noisyWindow(secret(0)));
        long[] product = WideRing.product(
                WideRing.transform(wrap.u()),
                WideRing.transform(LATTICE.preimage(secret(0).expose())));
        byte[] fromPreimage =
                unmasked(IntStream.range(0, 64).mapToLong(j -> product[32 * j]).toArray());

        assertThat(open(new KeywordWrap(
                        wrap.u(), xor(fromPoint, WrapMaker.mask(secret(0), maker.uHash())), wrap.check())))
                .isEqualTo(DATA_KEY);
        for (byte[] slot : List.of(fromPoint, fromPreimage, xor(fromPoint, WrapMaker.mask(secret(1), maker.uHash())))) {
            assertThatThrownBy(() -> open(new KeywordWrap(wrap.u(), slot, wrap.check())))
                    .isInstanceOf(WrongKeyException.class);
        }
    }

    @Test
    void coefficientsFromTheModulusUpAndTooManySlotsAreRefused() {
        long[] u = new long[Schoolbook.N];
        byte[] tooMany = new KeywordWrap(u, new byte[40 * 8193], new byte[32]).encode();
        u[2047] = Schoolbook.Q;
        byte[] tooLarge = new KeywordWrap(u, new byte[40], new byte[32]).encode();

        assertThatThrownBy(() -> KeywordWrap.decode(tooMany)).hasMessageContaining("number of slots");
        assertThatThrownBy(() -> KeywordWrap.decode(tooLarge)).hasMessageContaining("out of range");
        assertThatThrownBy(() -> PUBLIC.wrap(DATA_KEY, names(8193), CONTEXT)).hasMessageContaining("up to 8192");
        assertThatThrownBy(() -> MASTER.extract(SecretBytes.random(3))).hasMessageContaining("32 bytes");
    }

    private static SecretBytes open(KeywordWrap wrap) {
        return USER.open(PUBLIC, wrap, CONTEXT);
    }

    private static byte[] unmasked(long[] window) {
        int[] levels = new int[64];
        Arrays.setAll(
                levels,
                j -> (int) ((64 * window[j] + Schoolbook.Q) / (2 * Schoolbook.Q))
                        + 2 * (DATA_KEY.expose()[j / 2] >> (j % 2 == 0 ? 0 : 4) & 15));
        return new Encoder().packed(levels, 5).finish();
    }

    private static byte[] xor(byte[] a, byte[] b) {
        BitSet bits = BitSet.valueOf(a);
        bits.xor(BitSet.valueOf(b));
        return Arrays.copyOf(bits.toByteArray(), a.length);
    }

    private static byte[] flipped(byte[] bytes, int bit) {
        byte[] copy = bytes.clone();
        copy[bit / 8] ^= (byte) (1 << bit % 8);
        return copy;
    }

    private static byte[] join(List<byte[]> slots) {
        Encoder out = new Encoder();
        slots.forEach(out::raw);
        return out.finish();
    }

    private static List<byte[]> context(String... fields) {
        return Arrays.stream(fields).map(field -> field.getBytes(UTF_8)).toList();
    }

    private static List<SecretBytes> names(int count) {
        return IntStream.range(0, count).mapToObj(KeywordWrapTest::secret).toList();
    }

    private static SecretBytes secret(int number) {
        return SecretBytes.copyOf(Primitives.sha256().digest(TestKeys.keyword(number)));
    }
}
