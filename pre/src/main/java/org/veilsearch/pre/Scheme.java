package org.veilsearch.pre;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.random.RandomStream;

/** The paper's algorithms on one set. The two schemes differ only in ring, distributions and one term of encryption. */
final class Scheme {
    /** For keys and noise in Table 5's sets. The paper gives no widths; this one leaves room for its 10,000 hops. */
    private static final double BENCHMARK_SIGMA = 3.2;

    private static final Map<PreParameters, Scheme> BUILT = new ConcurrentHashMap<>();

    final PreParameters set;
    final Ring ring;
    final Sampler messages;
    private final int p;
    private final Sampler small;
    private final Sampler numerators;

    private Scheme(PreParameters set, Ring ring, int p, Sampler small, Sampler numerators) {
        this.set = set;
        this.ring = ring;
        this.p = p;
        this.small = small;
        this.numerators = numerators;
        this.messages = p == 2 ? Sampler.binary(ring.degree) : new Ternary(ring.degree);
    }

    static Scheme of(PreParameters set) {
        return BUILT.computeIfAbsent(set, Scheme::build);
    }

    static Scheme read(Decoder in) {
        return of(PreParameters.read(in));
    }

    /** An invertible f that is 1 modulo p. */
    long[] drawSecret(RandomStream random) {
        return drawInvertible(
                each -> {
                    long[] f = new long[ring.degree];
                    f[0] = 1;
                    return ring.add(f, p, small.draw(each));
                },
                random);
    }

    /** h = p g / f. */
    long[] drawPublic(long[] secret, RandomStream random) {
        long[] numerator = ring.add(new long[ring.degree], p, drawInvertible(numerators, random));
        return quotient(numerator, secret);
    }

    long[] drawInvertible(Sampler sampler, RandomStream random) {
        return Stream.generate(() -> sampler.draw(random))
                .filter(drawn -> ring.inverse(drawn).isPresent())
                .findFirst()
                .orElseThrow();
    }

    /** The divisor must be known to have an inverse. */
    long[] quotient(long[] dividend, long[] divisor) {
        return ring.factor(ring.inverse(divisor).orElseThrow()).times(dividend);
    }

    long[] readInvertible(Decoder in) {
        long[] element = ring.read(in);
        in.require(ring.inverse(element).isPresent(), "it has no inverse");
        return element;
    }

    /** h s + M, and in the PS scheme p e too. */
    long[] encrypt(Ring.Factor publicKey, long[] message, RandomStream random) {
        long[] ciphertext = ring.add(publicKey.times(small.draw(random)), 1, message);
        return p == 2 ? small.addTo(ring, ciphertext, p, random) : ciphertext;
    }

    /** C rk + p e. Without e, one ciphertext in both forms would give the delegatee the delegator's key. */
    long[] reEncrypt(Ring.Factor key, long[] ciphertext, RandomStream random) {
        return small.addTo(ring, key.times(ciphertext), p, random);
    }

    /** C f, centred: the message plus p times the noise. */
    long[] phase(Ring.Factor secret, long[] ciphertext) {
        long[] phase = secret.times(ciphertext);
        for (int i = 0; i < phase.length; i++) {
            phase[i] = ring.centre(phase[i]);
        }
        return phase;
    }

    long[] decrypt(Ring.Factor secret, long[] ciphertext) {
        long[] message = phase(secret, ciphertext);
        for (int i = 0; i < message.length; i++) {
            message[i] = p == 2 ? message[i] & 1 : centredModuloThree((int) message[i]);
        }
        return message;
    }

    int smallestDigit() {
        return 2 - p;
    }

    /** For [-1024, 1024), without a divide instruction, whose time can vary. */
    static int centredModuloThree(int x) {
        int shifted = x + 1027;
        return shifted - 3 * ((shifted * 43691) >>> 17) - 1;
    }

    private static Scheme build(PreParameters set) {
        return switch (set) {
            case N1024 -> cyclotomic(set, new Ternary(set.degree()));
            case EES439_WEAK -> plain(set, 146);
            case EES439_PRODUCT_WEAK -> productForm(set, 9, 8, 5);
            case EES1087EP2 -> plain(set, 120);
            case EES1087EP2_PRODUCT -> productForm(set, 8, 8, 11);
            case EES1171EP1 -> plain(set, 106);
            case EES1171EP1_PRODUCT -> productForm(set, 8, 7, 11);
            case EES1499EP1 -> plain(set, 79);
            case EES1499EP1_PRODUCT -> productForm(set, 7, 6, 11);
            case PS_N32_INSECURE,
                    PS_N64_INSECURE,
                    PS_N128_INSECURE,
                    PS_N256_INSECURE,
                    PS_N512_INSECURE,
                    PS_N1024_INSECURE -> cyclotomic(set, Sampler.gaussian(set.degree(), BENCHMARK_SIGMA));
        };
    }

    private static Scheme cyclotomic(PreParameters set, Sampler small) {
        return new Scheme(
                set,
                set.modulus() < 1 << 30 ? new NarrowCyclotomicRing(set) : new WideCyclotomicRing(set),
                2,
                small,
                small);
    }

    private static Scheme plain(PreParameters set, int weight) {
        return convolution(set, Sampler.fixedWeight(set.degree(), weight, weight));
    }

    private static Scheme productForm(PreParameters set, int first, int second, int third) {
        return convolution(set, new ProductForm(set.degree(), first, second, third));
    }

    private static Scheme convolution(PreParameters set, Sampler small) {
        Ring ring = new ConvolutionRing(set);
        int third = ring.degree / 3;
        return new Scheme(set, ring, 3, small, Sampler.fixedWeight(ring.degree, third, third - 1));
    }
}
