package org.veilsearch.benchmarks;

import com.n1analytics.paillier.util.BigIntegerUtil;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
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

    private UnaryOperator<BigInteger> encrypt;
    private UnaryOperator<BigInteger> decrypt;
    private BinaryOperator<BigInteger> add;
    private BinaryOperator<BigInteger> multiply;
    private BigInteger ciphertext;
    private BigInteger another;

    /** Without it, javallier falls back to {@link BigInteger}. */
    public static boolean javallierHasGmp() {
        return BigIntegerUtil.USE_GMP;
    }

    @Setup
    public void makeKeys() {
        if (library.equals("ours")) {
            PaillierPrivateKey key = PaillierPrivateKey.generate(ModulusSize.ofBits(bits));
            encrypt = key.publicKey()::encrypt;
            decrypt = key::decrypt;
            add = (a, b) -> key.publicKey().add(List.of(a, b));
            multiply = key.publicKey()::multiply;
        } else {
            var key = com.n1analytics.paillier.PaillierPrivateKey.create(bits);
            encrypt = key.getPublicKey()::raw_encrypt;
            decrypt = key::raw_decrypt;
            add = key.getPublicKey()::raw_add;
            multiply = key.getPublicKey()::raw_multiply;
        }
        ciphertext = encrypt();
        another = encrypt();
        Check.that(decrypt.apply(add()).equals(PLAINTEXT.add(PLAINTEXT)), "ciphertexts add");
        Check.that(decrypt.apply(multiply()).equals(PLAINTEXT.multiply(FACTOR)), "ciphertexts scale");
    }

    @Benchmark
    public BigInteger encrypt() {
        return encrypt.apply(PLAINTEXT);
    }

    @Benchmark
    public BigInteger decrypt() {
        return decrypt.apply(ciphertext);
    }

    @Benchmark
    public BigInteger add() {
        return add.apply(ciphertext, another);
    }

    @Benchmark
    public BigInteger multiply() {
        return multiply.apply(ciphertext, FACTOR);
    }
}
