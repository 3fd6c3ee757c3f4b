package org.veilsearch.benchmarks.fhe;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.crypto.Cipher;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.fhe.Circuit;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.EncryptedInteger;
import org.veilsearch.fhe.EvaluationKey;
import org.veilsearch.fhe.FheParameters;

/** The published Bristol Fashion circuits on set G, against BigInteger and the JDK's AES. */
final class CircuitRuns {
    private static final List<String> NAMES = List.of("adder64", "sub64", "neg64", "zero_equal", "mult64", "aes_128");

    private final Path folder;
    private final Random random = new Random(1);
    private final ClientKey client = ClientKey.generate(FheParameters.G);
    private final EvaluationKey server = client.generateEvaluationKey();

    CircuitRuns(Path folder) {
        this.folder = folder;
    }

    void checkAll(List<String> names) throws IOException, GeneralSecurityException {
        for (String name : names.isEmpty() ? NAMES : names) {
            seconds(name, Runtime.getRuntime().availableProcessors());
        }
    }

    void compareThreads() throws IOException, GeneralSecurityException {
        seconds("adder64", 2);
        FheReport.print("two threads are %.2f times as fast as one", seconds("mult64", 1) / seconds("mult64", 2));
    }

    private double seconds(String name, int threads) throws IOException, GeneralSecurityException {
        Circuit circuit = Circuit.read(folder.resolve(name + ".txt"));
        List<BigInteger> values = new ArrayList<>();
        List<EncryptedInteger> inputs = new ArrayList<>();
        for (int width : circuit.inputWidths()) {
            // Any other input of zero_equal gives 0, which a broken evaluation might too.
            BigInteger value = name.equals("zero_equal") ? BigInteger.ZERO : new BigInteger(width, random);
            values.add(value);
            inputs.add(client.encrypt(value, width));
        }
        BigInteger expected = plain(name, values)
                .mod(BigInteger.ONE.shiftLeft(circuit.outputWidths().get(0)));
        long start = System.nanoTime();
        List<EncryptedInteger> outputs = server.evaluate(circuit, inputs, threads, (done, total) -> {});
        double seconds = (System.nanoTime() - start) / 1e9;
        BigInteger found = client.decrypt(outputs.get(0));
        if (!found.equals(expected)) {
            throw new IllegalStateException("%s gave 0x%x in place of 0x%x".formatted(name, found, expected));
        }
        FheReport.print(
                "%s gives the plain result, %d gates, threads %d, %.2f s", name, circuit.gateCount(), threads, seconds);
        return seconds;
    }

    private static BigInteger plain(String name, List<BigInteger> in) throws GeneralSecurityException {
        return switch (name) {
            case "adder64" -> in.get(0).add(in.get(1));
            case "sub64" -> in.get(0).subtract(in.get(1));
            case "neg64" -> in.get(0).negate();
            case "zero_equal" -> in.get(0).signum() == 0 ? BigInteger.ONE : BigInteger.ZERO;
            case "mult64" -> in.get(0).multiply(in.get(1));
            case "aes_128" -> {
                Cipher aes = Primitives.aesBlocks(Cipher.ENCRYPT_MODE, SecretBytes.copyOf(block(in.get(0))));
                yield new BigInteger(1, aes.doFinal(block(in.get(1))));
            }
            default -> throw new IllegalArgumentException("The circuit must be one of " + NAMES + ", not " + name);
        };
    }

    /** Big-endian. The extra bit keeps leading zeros. */
    private static byte[] block(BigInteger value) {
        byte[] bytes = value.setBit(Byte.SIZE * Primitives.BLOCK_BYTES).toByteArray();
        return Arrays.copyOfRange(bytes, 1, bytes.length);
    }
}
