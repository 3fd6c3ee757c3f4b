package org.veilsearch.benchmarks.fhe;

import java.util.ArrayList;
import java.util.List;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.EncryptedBit;
import org.veilsearch.fhe.EvaluationKey;

/** NAND gates on one thread, each on the two outputs before it, as the TFHE-rs harness runs them. */
final class NandChain {
    private final ClientKey client;
    private final EvaluationKey server;
    private EncryptedBit left;
    private EncryptedBit right;

    NandChain(ClientKey client, EvaluationKey server) {
        this.client = client;
        this.server = server;
        this.left = client.encrypt(true);
        this.right = client.encrypt(false);
    }

    /** The processor time of each of the next gates. */
    List<Double> milliseconds(int gates) {
        List<Double> times = new ArrayList<>();
        while (times.size() < gates) {
            double start = FheReport.threadMilliseconds();
            EncryptedBit output = server.nand(left, right);
            times.add(FheReport.threadMilliseconds() - start);
            if (client.decrypt(output) == (client.decrypt(left) && client.decrypt(right))) {
                throw new IllegalStateException("A gate gave the wrong bit");
            }
            left = right;
            right = output;
        }
        return times;
    }
}
