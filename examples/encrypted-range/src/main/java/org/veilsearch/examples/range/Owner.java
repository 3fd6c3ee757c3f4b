package org.veilsearch.examples.range;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.EncryptedInteger;
import org.veilsearch.fhe.FheParameters;

/** Holds the secret key, and asks the server how many of its invoices lie in a range. */
public final class Owner {
    private static final int BITS = 20;

    /** Fictional. */
    private static final List<Integer> AMOUNTS =
            List.of(120, 999, 1000, 1840, 2500, 3075, 4999, 5000, 5001, 12_400, 86_000, 730_000);

    private Owner() {}

    public static void main(String[] args) {
        String[] range = args.length == 0 ? new String[] {"1000", "5000"} : args;
        if (range.length != 2 || !Arrays.stream(range).allMatch(bound -> bound.matches("[0-9]{1,6}"))) {
            System.err.println("Give the lowest and the highest amount, each from 0 to 999999");
            System.exit(2);
        }
        int low = Integer.parseInt(range[0]);
        int high = Integer.parseInt(range[1]);

        ClientKey key = ClientKey.generate(FheParameters.G);
        List<EncryptedInteger> amounts =
                AMOUNTS.stream().map(amount -> key.encrypt(amount, BITS)).toList();
        Server server = new Server(key.generateEvaluationKey().encode(), EncryptedInteger.encodeAll(amounts));

        byte[] answer = server.count(
                key.encrypt(low, BITS).encode(), key.encrypt(high, BITS).encode());
        BigInteger count = key.decrypt(EncryptedInteger.decode(answer));
        System.out.printf("%s of %s fictional amounts lie from %s to %s%n", count, AMOUNTS.size(), low, high);
    }
}
