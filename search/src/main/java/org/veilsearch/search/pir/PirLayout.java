package org.veilsearch.search.pir;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.search.ModulusSize;

/**
 * What both sides agree on. Records are cut into stripes of 16 bits, and each record has a prime, from 65,537 up. The
 * paper's powers of small primes are longer, and can show in the modulus. Immutable.
 */
public final class PirLayout {
    static final int STRIPE_BYTES = 2;

    private static final int MAX_RECORDS = 1 << 14;
    private static final int MAX_RECORD_BYTES = 1 << 12;

    private final int recordBytes;
    private final ModulusSize size;
    private final int[] primes;
    private final Node tree;

    /** For each record, the inverse of the product of the other primes, modulo its own. */
    private final int[] inverses;

    private PirLayout(int records, int recordBytes, ModulusSize size) {
        this.recordBytes = recordBytes;
        this.size = size;
        this.primes = IntStream.iterate((1 << 16) + 1, odd -> odd + 2)
                .filter(odd -> IntStream.iterate(3, divisor -> divisor * divisor <= odd, divisor -> divisor + 2)
                        .allMatch(divisor -> odd % divisor != 0))
                .limit(records)
                .toArray();
        this.tree = node(0, records);
        this.inverses = Arrays.stream(primes)
                .mapToObj(BigInteger::valueOf)
                .mapToInt(prime ->
                        tree.product.divide(prime).mod(prime).modInverse(prime).intValue())
                .toArray();
    }

    /** For up to 16,384 records, of an even number of bytes up to 4,096. */
    public static PirLayout of(int records, int recordBytes, ModulusSize size) {
        if (records < 1
                || records > MAX_RECORDS
                || recordBytes < STRIPE_BYTES
                || recordBytes > MAX_RECORD_BYTES
                || recordBytes % STRIPE_BYTES != 0) {
            throw new IllegalArgumentException("PIR takes 1 to %s records, of an even size up to %s bytes"
                    .formatted(MAX_RECORDS, MAX_RECORD_BYTES));
        }
        return new PirLayout(records, recordBytes, size);
    }

    int records() {
        return primes.length;
    }

    /** The most that one query may ask for. A known factor of a quarter of the modulus's length would break it. */
    public int maxWanted() {
        return (int) ((size.bits() / 4.0 - size.securityBits()) * Math.log(2) / Math.log(primes[primes.length - 1]));
    }

    ModulusSize size() {
        return size;
    }

    int recordBytes() {
        return recordBytes;
    }

    int stripes() {
        return recordBytes / STRIPE_BYTES;
    }

    BigInteger prime(int record) {
        return BigInteger.valueOf(primes[record]);
    }

    int exponentBytes() {
        return (tree.product.bitLength() + 7) / Byte.SIZE;
    }

    /** The least number that is each record's value modulo that record's prime. */
    BigInteger solve(IntUnaryOperator values) {
        return combine(tree, values).mod(tree.product);
    }

    private BigInteger combine(Node node, IntUnaryOperator values) {
        if (node.left == null || node.right == null) {
            return BigInteger.valueOf((long) values.applyAsInt(node.first) * inverses[node.first] % primes[node.first]);
        }
        return combine(node.left, values)
                .multiply(node.right.product)
                .add(combine(node.right, values).multiply(node.left.product));
    }

    private Node node(int first, int end) {
        if (end - first == 1) {
            return new Node(first, prime(first), null, null);
        }
        Node left = node(first, (first + end) / 2);
        Node right = node((first + end) / 2, end);
        return new Node(first, left.product.multiply(right.product), left, right);
    }

    private record Node(
            int first,
            BigInteger product,
            @Nullable Node left,
            @Nullable Node right) {}
}
