package org.veilsearch.benchmarks.baseline;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.veilsearch.core.internal.random.FixedGaussian;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

/**
 * After Aono, Boyen, Phong and Wang (2013), on plain LWE: unidirectional, for several hops. The dimensions are those
 * that give the sizes in the NTRUReEncrypt paper, which does not state the noise. A ciphertext is c1 followed by c2.
 */
final class Aono implements Delegation<byte[], int[], int[]> {
    static final int N = 320;
    static final int Q = 4093;
    static final int Q_BITS = 12;
    static final int MESSAGE_BITS = 128;
    static final double DEVIATION = 1.2;

    private static final int WIDTH = N + MESSAGE_BITS;
    private static final FixedGaussian NOISE = new FixedGaussian(DEVIATION);

    private final RandomStream random = RandomStream.fresh();
    private final int[][] shared = Stream.generate(this::uniform).limit(N).toArray(int[][]::new);
    private final User alice = new User();
    private final User bob = new User();

    /** For each entry of c1 and each of its bits, the row of X and of Y that the bit adds. */
    private final long[][] reKey = new long[N * Q_BITS][];

    Aono() {
        Arrays.setAll(
                reKey,
                row -> RowSum.pack(
                        bob.hide(uniform(), column -> alice.secretColumns[column][row / Q_BITS] << (row % Q_BITS))));
    }

    @Override
    public byte[] randomMessage() {
        return random.nextBytes(MESSAGE_BITS / Byte.SIZE);
    }

    @Override
    public int[] encrypt(byte[] message) {
        return alice.addZero(new RowSum(WIDTH), bit -> ((message[bit / Byte.SIZE] >> (bit % Byte.SIZE)) & 1) * (Q / 2));
    }

    @Override
    public byte[] decryptAsAlice(int[] ciphertext) {
        return round(alice.phases(ciphertext));
    }

    @Override
    public int[] reEncrypt(int[] ciphertext) {
        RowSum sum = new RowSum(WIDTH);
        for (int i = 0; i < N; i++) {
            for (int bits = ciphertext[i]; bits != 0; bits &= bits - 1) {
                sum.add(reKey[i * Q_BITS + Integer.numberOfTrailingZeros(bits)]);
            }
        }
        return bob.addZero(sum, bit -> ciphertext[N + bit]);
    }

    @Override
    public byte[] decryptAsBob(int[] ciphertext) {
        return round(bobsPhases(ciphertext));
    }

    @Override
    public List<Integer> sizes() {
        return Stream.of(N * MESSAGE_BITS, N * MESSAGE_BITS, reKey.length * WIDTH, WIDTH)
                .map(numbers -> numbers * Q_BITS / Byte.SIZE)
                .toList();
    }

    int[] bobsPhases(int[] ciphertext) {
        return bob.phases(ciphertext);
    }

    private static byte[] round(int[] phases) {
        byte[] message = new byte[MESSAGE_BITS / Byte.SIZE];
        for (int bit = 0; bit < MESSAGE_BITS; bit++) {
            message[bit / Byte.SIZE] |= (byte) (((Math.abs(phases[bit] - Q / 2) - Q / 4) >>> 31) << (bit % Byte.SIZE));
        }
        return message;
    }

    private int[] uniform() {
        return Samplers.uniform(random::fill, N, Q);
    }

    private int[] small(int count) {
        return NOISE.sample(random, count);
    }

    private final class User {
        private final int[][] secretColumns =
                Stream.generate(() -> small(N)).limit(MESSAGE_BITS).toArray(int[][]::new);

        /** The rows of A and P side by side, and their negatives. Adding them is quicker than multiplying by noise. */
        private final long[][] plus = new long[N][];

        private final long[][] minus = new long[N][];

        User() {
            for (int i = 0; i < N; i++) {
                int[] row = hide(shared[i], column -> 0);
                plus[i] = RowSum.pack(row);
                minus[i] = RowSum.pack(
                        Arrays.stream(row).map(value -> (Q - value) % Q).toArray());
            }
        }

        /** The mask, followed by payload + noise - mask S. */
        int[] hide(int[] mask, IntUnaryOperator payload) {
            int[] row = Arrays.copyOf(mask, WIDTH);
            int[] noise = small(MESSAGE_BITS);
            for (int column = 0; column < MESSAGE_BITS; column++) {
                row[N + column] = Math.floorMod(payload.applyAsInt(column) + noise[column] - dot(mask, column), Q);
            }
            return row;
        }

        /** Adds a fresh encryption of zero to the sum, and the payload to its c2. */
        int[] addZero(RowSum sum, IntUnaryOperator payload) {
            int[] noise = small(WIDTH + N);
            for (int i = 0; i < N; i++) {
                long[] row = noise[WIDTH + i] < 0 ? minus[i] : plus[i];
                for (int times = Math.abs(noise[WIDTH + i]); times > 0; times--) {
                    sum.add(row);
                }
            }
            int[] ciphertext = sum.finish();
            for (int i = 0; i < WIDTH; i++) {
                ciphertext[i] = (ciphertext[i] + Q + noise[i] + (i < N ? 0 : payload.applyAsInt(i - N))) % Q;
            }
            return ciphertext;
        }

        int[] phases(int[] ciphertext) {
            int[] phases = new int[MESSAGE_BITS];
            Arrays.setAll(phases, column -> Math.floorMod(dot(ciphertext, column) + ciphertext[N + column], Q));
            return phases;
        }

        private int dot(int[] vector, int column) {
            int[] secret = secretColumns[column];
            int sum = 0;
            for (int i = 0; i < N; i++) {
                sum += vector[i] * secret[i];
            }
            return sum;
        }
    }
}
