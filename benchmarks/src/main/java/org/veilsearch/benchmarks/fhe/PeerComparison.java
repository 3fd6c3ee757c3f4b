package org.veilsearch.benchmarks.fhe;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.FheParameters;

/** Our NAND and the peer's take turns, so that a change in the machine's load or clock reaches both. */
final class PeerComparison {
    private static final int ROUNDS = 10;
    private static final int GATES = 40;

    private PeerComparison() {}

    static void run(String program) throws IOException {
        ClientKey client = ClientKey.generate(FheParameters.F);
        NandChain chain = new NandChain(client, client.generateEvaluationKey());
        chain.milliseconds(200);
        List<Double> ours = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        Process peer = new ProcessBuilder(program)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (Writer requests = peer.outputWriter(US_ASCII);
                BufferedReader answers = peer.inputReader(US_ASCII)) {
            for (int round = 0; round < ROUNDS; round++) {
                requests.append(GATES + "\n").flush();
                String nanoseconds = answers.readLine();
                if (nanoseconds == null) {
                    throw new IOException(program + " ended without an answer");
                }
                new Scanner(nanoseconds).tokens().forEach(time -> theirs.add(Long.parseLong(time) / 1e6));
                ours.addAll(chain.milliseconds(GATES));
            }
        } finally {
            peer.destroy();
        }
        double our = FheReport.median(ours);
        double their = FheReport.median(theirs);
        FheReport.print(
                "NAND %.2f ms on set F, %.2f ms in TFHE-rs: %.2f times as fast (medians of %d)",
                our, their, their / our, ours.size());
    }
}
