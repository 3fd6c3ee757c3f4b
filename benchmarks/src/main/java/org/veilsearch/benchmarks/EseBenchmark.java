package org.veilsearch.benchmarks;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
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
import org.veilsearch.benchmarks.baseline.ElGamalEse;
import org.veilsearch.benchmarks.baseline.TagBoundCipher;
import org.veilsearch.benchmarks.check.Check;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.peks.EsePrivateKey;

/** Deterministic encryption of 32 bytes, and the message part of Zhang and Imai's scheme. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class EseBenchmark {
    public static final int MESSAGE_BYTES = 32;

    @Param({"ntru", "elgamal", "tag-kem"})
    public String scheme;

    private final Cycle<byte[]> messages =
            new Cycle<>(1024, () -> SecretBytes.random(MESSAGE_BYTES).expose());
    private Function<byte[], ?> encrypt;
    private Supplier<byte[]> decrypt;

    @Setup
    public void makeKeys() {
        switch (scheme) {
            case "ntru" -> {
                EsePrivateKey key = EsePrivateKey.generate();
                use(key.publicKey()::encrypt, key::decrypt);
            }
            case "elgamal" -> {
                ElGamalEse key = new ElGamalEse();
                use(key::encrypt, key::decrypt);
            }
            case "tag-kem" -> {
                TagBoundCipher key = new TagBoundCipher();
                byte[] tag = messages.next();
                use(message -> key.encrypt(tag, message), ciphertext -> key.decrypt(tag, ciphertext));
            }
            default -> throw new IllegalArgumentException("Choose ntru, elgamal or tag-kem, not " + scheme);
        }
    }

    @Benchmark
    public Object encrypt() {
        return encrypt.apply(messages.next());
    }

    @Benchmark
    public byte[] decrypt() {
        return decrypt.get();
    }

    private <C> void use(Function<byte[], C> seal, Function<C, byte[]> open) {
        byte[] message = messages.next();
        Check.that(Arrays.equals(message, open.apply(seal.apply(message))), "a message comes back");
        Cycle<C> ciphertexts = new Cycle<>(64, () -> seal.apply(messages.next()));
        encrypt = seal;
        decrypt = () -> open.apply(ciphertexts.next());
    }
}
