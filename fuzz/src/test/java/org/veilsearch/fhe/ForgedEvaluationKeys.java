package org.veilsearch.fhe;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.fuzz.Choices;
import org.veilsearch.fuzz.FheKeys;
import org.veilsearch.fuzz.Parser;

/** Evaluation keys in which some polynomials are replaced. If one is accepted, its gates must give valid ciphertexts. */
public final class ForgedEvaluationKeys {
    private static final int MOST_REPLACED = 8;

    private ForgedEvaluationKeys() {}

    public static List<Parser> all() {
        List<FheKeys> sets = FheKeys.ofTwoSets();
        return List.of(Parser.ofHostileChoices("fkey", choices -> {
            FheKeys keys = choices.of(sets);
            EvaluationKey forged = EvaluationKey.decode(forge(keys.server(), choices));
            EncryptedBit output = forged.and(keys.secret(0, true), keys.secret(1, choices.flag()));
            Parser.check(
                    Arrays.equals(
                            EncryptedBit.decode(output.encode()).vectorFor(forged.owner()),
                            output.vectorFor(forged.owner())),
                    "a gate's output is not reduced");
        }));
    }

    private static byte[] forge(EvaluationKey key, Choices choices) {
        FheParameters set = key.parameters();
        byte[] encoded = key.encode();
        byte[] fields = Arrays.copyOfRange(encoded, Format.HEADER_BYTES, encoded.length - Format.CHECKSUM_BYTES);
        int first = key.owner().writeTo(new Encoder()).finish().length;
        int polynomials = set.keysPerStep()
                * set.rotationRungs().stream().mapToInt(rungs -> rungs.length).sum();
        for (int left = 1 + choices.below(MOST_REPLACED); left > 0; left--) {
            byte[] polynomial = polynomial(set.ring(), choices);
            System.arraycopy(
                    polynomial, 0, fields, first + choices.below(polynomials) * polynomial.length, polynomial.length);
        }
        return EvaluationKey.FORMAT.encoder().raw(fields).finishWithChecksum();
    }

    /** Uniform but for one coefficient that repeats. A short period piles up in a transform, which set G refuses. */
    private static byte[] polynomial(NgsRing ring, Choices choices) {
        int repeated = choices.below(BigInteger.valueOf(ring.modulus())).intValue();
        int period = NgsRing.DEGREE - choices.below(NgsRing.DEGREE);
        Random random = new Random(period);
        int[] coefficients = new int[NgsRing.DEGREE];
        Arrays.setAll(coefficients, k -> k % period == 0 ? repeated : random.nextInt(ring.modulus()));
        return ring.write(new Encoder(), coefficients).finish();
    }
}
