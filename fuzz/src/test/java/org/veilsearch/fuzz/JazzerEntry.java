package org.veilsearch.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** What Jazzer calls, when the script {@code run} starts it. That script's heap and time limits bound each input. */
public final class JazzerEntry {
    private static final Target TARGET = Target.named(System.getProperty("fuzz.target"));
    private static final Tally TALLY = new Tally();

    private JazzerEntry() {}

    public static void fuzzerInitialize() throws IOException {
        for (Parser parser : TARGET.parsers().values()) {
            for (byte[] seed : parser.taggedSeeds()) {
                Files.write(Path.of(System.getProperty("fuzz.corpus"), parser.tag() + Arrays.hashCode(seed)), seed);
            }
            // Classes are instrumented as they load, which on a busy machine would use up a first input's time limit.
            parser.use().accept(parser.seeds().get(0));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        TARGET.run(input, TALLY);
    }

    public static void fuzzerTearDown() {
        TALLY.print(System.err);
    }
}
