package org.veilsearch.benchmarks;

import com.n1analytics.paillier.util.BigIntegerUtil;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.veilsearch.benchmarks.check.Check;
import org.veilsearch.search.ModulusSize;
import org.veilsearch.search.paillier.PaillierPrivateKey;
import org.veilsearch.search.paillier.PaillierPublicKey;

/** Our Paillier against javallier, whose powers are GMP's. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class PaillierBenchmark {
    /** As long as the largest shift that puts an index in its place in a node. */
    private static final BigInteger FACTOR = new BigInteger(240, new Random(1)).setBit(240);

    private static final BigInteger PLAINTEXT = new BigInteger(700, new Random(2));

    @Param({"ours", "javallier"})
    public String library;

    @Param({"1024", "2048", "3072"})
    public int bits;

    private Supplier<?> encrypt;
    private Supplier<BigInteger> decrypt;
    private Supplier<?> add;
    private Supplier<?> multiply;

    /** Without it, javallier falls back to {@link BigInteger}. */
    public static boolean javallierHasGmp() {
        return BigIntegerUtil.USE_GMP;
    }

    @Setup
    public void makeKeys() {
        if (library.equals("ours")) {
            PaillierPrivateKey key = PaillierPrivateKey.generate(ModulusSize.ofBits(bits));
            PaillierPublicKey open = key.publicKey();
            use(open::encrypt, key::decrypt, (a, b) -> open.add(List.of(a, b)), open::multiply);
        } else {
            var key = com.n1analytics.paillier.PaillierPrivateKey.create(bits);
            var open = key.getPublicKey();
            use(open::raw_encrypt, key::raw_decrypt, open::raw_add, open::raw_multiply);
        }
    }

    @Benchmark
    public Object encrypt() {
        return encrypt.get();
    }

    @Benchmark
    public BigInteger decrypt() {
        return decrypt.get();
    }

    @Benchmark
    public Object add() {
        return add.get();
    }

    @Benchmark
    public Object multiply() {
        return multiply.get();
    }

    /** Each library has its own type of ciphertext. */
    private <C> void use(
            Function<BigInteger, C> encrypting,
            Function<C, BigInteger> decrypting,
            BinaryOperator<C> adding,
            BiFunction<C, BigInteger, C> scaling) {
        C ciphertext = encrypting.apply(PLAINTEXT);
        C another = encrypting.apply(PLAINTEXT);
        encrypt = () -> encrypting.apply(PLAINTEXT);
        decrypt = () -> decrypting.apply(ciphertext);
        add = () -> adding.apply(ciphertext, another);
        multiply = () -> scaling.apply(ciphertext, FACTOR);
        Check.that(
                decrypting.apply(adding.apply(ciphertext, another)).equals(PLAINTEXT.add(PLAINTEXT)),
                "ciphertexts add");
        Check.that(
                decrypting.apply(scaling.apply(ciphertext, FACTOR)).equals(PLAINTEXT.multiply(FACTOR)),
                "ciphertexts scale");
    }
}
