package org.veilsearch.benchmarks.fhe;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Locale;
import org.veilsearch.core.Kernel;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.EvaluationKey;
import org.veilsearch.fhe.FheParameters;

/** Prints the figures of FINAL. Every result is decrypted and checked, and a wrong one ends the run. */
public final class FheReport {
    private static final String USAGE = """
            Usage: FheReport sets                       key generation, key size and NAND, for each parameter set
                   FheReport peer PROGRAM               NAND and 32-bit integers on set G, in turns with the TFHE-rs harness
                   FheReport circuits FOLDER [NAME...]  published Bristol circuits, on every core
                   FheReport threads FOLDER             mult64 on one thread and on two""";

    private FheReport() {}

    public static void main(String[] args) throws IOException, GeneralSecurityException {
        String command = args.length == 0 ? "" : args[0];
        if (command.equals("sets") && args.length == 1) {
            List.of(FheParameters.values()).forEach(FheReport::reportSet);
        } else if (command.equals("peer") && args.length == 2) {
            new PeerComparison().run(args[1]);
        } else if (command.equals("circuits") && args.length >= 2) {
            new CircuitRuns(Path.of(args[1])).checkAll(List.of(args).subList(2, args.length));
        } else if (command.equals("threads") && args.length == 2) {
            new CircuitRuns(Path.of(args[1])).compareThreads();
        } else {
            System.err.println(USAGE);
            System.exit(2);
        }
    }

    static void print(String format, Object... values) {
        System.out.println(Kernel.active() + ": " + String.format(Locale.ROOT, format, values));
    }

    /** The processor time of this thread, which other work on the machine disturbs less than it does the clock. */
    static double threadMilliseconds() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e6;
    }

    static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    /** Key generation is timed once, as a user meets it: for the first set, in a cold JVM. */
    private static void reportSet(FheParameters set) {
        long start = System.nanoTime();
        ClientKey client = ClientKey.generate(set);
        EvaluationKey server = client.generateEvaluationKey();
        double seconds = (System.nanoTime() - start) / 1e9;
        NandChain chain = new NandChain(client, server);
        chain.milliseconds(200);
        print(
                "set %s, keys in %.2f s, evaluation key %.2f MB, NAND %.2f ms",
                set, seconds, server.encode().length / 1e6, median(chain.milliseconds(300)));
    }
}
