package org.veilsearch.fuzz;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.search.ModulusSize;
import org.veilsearch.search.internal.ranked.PaillierSums;
import org.veilsearch.search.paillier.PaillierCiphertext;
import org.veilsearch.search.paillier.PaillierPrivateKey;
import org.veilsearch.search.paillier.PaillierPublicKey;

/** Short computations on Paillier ciphertexts. Each result must decrypt to the same computation on the plaintexts. */
final class PaillierPrograms {
    private static final int MOST_STEPS = 4;
    private static final int MOST_TERMS = 4;
    private static final int SHIFTS = 256;

    private final PaillierPrivateKey key = PaillierPrivateKey.generate(ModulusSize.PAPER_1024_WEAK);
    private final PaillierPublicKey open = key.publicKey();
    private final BigInteger modulus = open.modulus();

    private PaillierPrograms() {}

    static List<Parser> all() {
        PaillierPrograms programs = new PaillierPrograms();
        return List.of(
                Parser.ofChoices("calc", programs::run), Parser.ofChoices("rsum", new PaillierSums(programs.key)::run));
    }

    private void run(Choices choices) {
        List<Value> values = new ArrayList<>(List.of(encrypt(choices)));
        for (int left = 1 + choices.below(MOST_STEPS); left > 0; left--) {
            Value result = switch (choices.below(5)) {
                case 0 -> encrypt(choices);
                case 1 -> pack(values, 0, choices);
                case 2 -> pack(values, choices.below(SHIFTS), choices);
                case 3 -> multiply(choices.of(values), choices);
                default -> load(choices);
            };
            Parser.check(key.decrypt(result.encrypted).equals(result.plain.mod(modulus)), "a result decrypts wrongly");
            values.add(result);
        }
    }

    private Value encrypt(Choices choices) {
        BigInteger plain = choices.below(modulus);
        return new Value(open.encrypt(plain), plain);
    }

    private Value pack(List<Value> values, int shift, Choices choices) {
        List<Value> terms = Stream.generate(() -> choices.of(values))
                .limit(1 + choices.below(MOST_TERMS))
                .toList();
        BigInteger plain = BigInteger.ZERO;
        for (int i = 0; i < terms.size(); i++) {
            plain = plain.add(terms.get(i).plain.shiftLeft(i * shift));
        }
        List<PaillierCiphertext> encrypted =
                terms.stream().map(Value::encrypted).toList();
        return new Value(shift == 0 ? open.add(encrypted) : open.pack(encrypted, shift), plain);
    }

    private Value multiply(Value value, Choices choices) {
        BigInteger size = choices.below(modulus.shiftLeft(1));
        BigInteger factor = choices.flag() ? size.negate() : size;
        return new Value(open.multiply(value.encrypted, factor), value.plain.multiply(factor));
    }

    /** A stored number (1 + n x) rⁿ, made as the textbook does. It is a ciphertext of x unless r is 0. */
    private Value load(Choices choices) {
        BigInteger square = modulus.pow(2);
        BigInteger plain = choices.below(modulus);
        BigInteger root = choices.below(modulus);
        BigInteger stored = root.modPow(modulus, square)
                .multiply(plain.multiply(modulus).add(BigInteger.ONE))
                .mod(square);
        try {
            return new Value(open.ciphertext(stored), plain);
        } catch (DamagedDataException refusal) {
            Parser.check(root.signum() == 0, "a ciphertext is refused");
            return encrypt(choices);
        }
    }

    private record Value(PaillierCiphertext encrypted, BigInteger plain) {}
}
