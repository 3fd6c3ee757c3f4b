package org.veilsearch.fuzz;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.EncryptedBit;
import org.veilsearch.fhe.EvaluationKey;
import org.veilsearch.fhe.FheParameters;

/** The keys of one parameter set, and some bits under them. They are slow to make, so all targets share them. */
public record FheKeys(ClientKey client, EvaluationKey server, List<EncryptedBit> zeros, List<EncryptedBit> ones) {
    /** How many different ciphertexts there are of each bit. */
    public static final int SECRET_BITS = 4;

    private static final Map<FheParameters, FheKeys> MADE = new EnumMap<>(FheParameters.class);

    /** The default set, and one that differs from it in ring, modulus and the order of a bootstrap's halves. */
    public static List<FheKeys> ofTwoSets() {
        return List.of(of(FheParameters.PAPER_L_WEAK), of(FheParameters.G));
    }

    static FheKeys of(FheParameters set) {
        return MADE.computeIfAbsent(set, unused -> {
            ClientKey client = ClientKey.generate(set);
            return new FheKeys(client, client.generateEvaluationKey(), encrypt(client, false), encrypt(client, true));
        });
    }

    public EncryptedBit secret(int index, boolean bit) {
        return (bit ? ones : zeros).get(index);
    }

    private static List<EncryptedBit> encrypt(ClientKey client, boolean bit) {
        return Stream.generate(() -> client.encrypt(bit)).limit(SECRET_BITS).toList();
    }
}
