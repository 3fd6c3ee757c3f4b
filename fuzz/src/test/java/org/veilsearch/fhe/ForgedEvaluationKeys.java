package org.veilsearch.fhe;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.fuzz.Choices;
import org.veilsearch.fuzz.FheKeys;
import org.veilsearch.fuzz.Parser;

/** Evaluation keys that decode, but in which some polynomials are replaced. A gate must still give a valid ciphertext. */
public final class ForgedEvaluationKeys {
    private static final int MOST_REPLACED = 8;

    private ForgedEvaluationKeys() {}

    public static List<Parser> all() {
        List<FheKeys> sets = FheKeys.ofTwoSets();
        return List.of(Parser.ofChoices("fkey", choices -> {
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

    /** Two coefficients in turns. Regular ones pile up in a transform as random ones never do. */
    private static byte[] polynomial(NgsRing ring, Choices choices) {
        BigInteger modulus = BigInteger.valueOf(ring.modulus());
        int usual = choices.below(modulus).intValue();
        int other = choices.below(modulus).intValue();
        int period = 1 + choices.below(NgsRing.DEGREE);
        int[] coefficients = new int[NgsRing.DEGREE];
        Arrays.setAll(coefficients, k -> k % period == 0 ? other : usual);
        return ring.write(new Encoder(), coefficients).finish();
    }
}
