package org.veilsearch.benchmarks;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.veilsearch.pre.PreParameters;
import org.veilsearch.pre.PrePrivateKey;
import org.veilsearch.pre.UnsafeRawPre;

/** The last column of the re-encryption paper's Table 4: how many hops a ciphertext takes before it first fails. */
public final class PreHops {
    public static final List<Row> TABLE = List.of(
            new Row(PreParameters.EES439_WEAK, 5),
            new Row(PreParameters.EES439_PRODUCT_WEAK, 5),
            new Row(PreParameters.EES1087EP2, 21),
            new Row(PreParameters.EES1087EP2_PRODUCT, 15),
            new Row(PreParameters.EES1171EP1, 21),
            new Row(PreParameters.EES1171EP1_PRODUCT, 14),
            new Row(PreParameters.EES1499EP1, 50),
            new Row(PreParameters.EES1499EP1_PRODUCT, 42));

    private static final int TRIALS = 200;

    private PreHops() {}

    public static void main(String[] arguments) {
        for (Row row : TABLE) {
            System.out.printf(
                    Locale.ROOT,
                    "%-20s mean %5.1f, paper %2d, limit %d%n",
                    row.set,
                    mean(row.set, TRIALS),
                    row.paper,
                    row.set.hopLimit());
        }
    }

    /** Each trial has a new message, and each hop a new key. */
    public static double mean(PreParameters set, int trials) {
        return IntStream.range(0, trials).map(trial -> goodHops(set)).average().orElseThrow();
    }

    private static int goodHops(PreParameters set) {
        PrePrivateKey holder = PrePrivateKey.generate(set);
        long[] message = UnsafeRawPre.randomMessage(set);
        long[] ciphertext = UnsafeRawPre.encrypt(holder.publicKey(), message);
        for (int hops = 0; ; hops++) {
            PrePrivateKey next = PrePrivateKey.generate(set);
            ciphertext = UnsafeRawPre.reEncrypt(holder.reEncryptionKeyTo(next), ciphertext);
            if (!Arrays.equals(UnsafeRawPre.decrypt(next, ciphertext), message)) {
                return hops;
            }
            holder = next;
        }
    }

    /** A set, and the paper's mean for it. */
    public record Row(PreParameters set, int paper) {}
}
