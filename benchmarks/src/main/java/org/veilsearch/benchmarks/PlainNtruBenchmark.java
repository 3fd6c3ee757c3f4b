package org.veilsearch.benchmarks;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import net.sf.ntru.encrypt.EncryptionKeyPair;
import net.sf.ntru.encrypt.EncryptionParameters;
import net.sf.ntru.encrypt.NtruEncrypt;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.veilsearch.benchmarks.check.Check;
import org.veilsearch.core.SecretBytes;

/** The library that NTRUReEncrypt's authors built on, at their set. It pads its messages, and cannot re-encrypt. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class PlainNtruBenchmark {
    private final NtruEncrypt ntru = new NtruEncrypt(EncryptionParameters.EES1171EP1_FAST);
    private final EncryptionKeyPair keys = ntru.generateKeyPairSingleThread();
    private final byte[] message = SecretBytes.random(32).expose();
    private final byte[] ciphertext = ntru.encrypt(message, keys.getPublic());

    @Setup
    public void check() {
        Check.that(Arrays.equals(message, decrypt()), "a message comes back");
    }

    @Benchmark
    public byte[] encrypt() {
        return ntru.encrypt(message, keys.getPublic());
    }

    @Benchmark
    public byte[] decrypt() {
        return ntru.decrypt(ciphertext, keys);
    }

    /** In bytes: the public key, the private key and a ciphertext. */
    public List<Integer> sizes() {
        return List.of(keys.getPublic().getEncoded().length, keys.getPrivate().getEncoded().length, ciphertext.length);
    }
}
