package org.veilsearch.fhe;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A boolean circuit from unsigned integers to unsigned integers, for {@link EvaluationKey#evaluate}. It is read from
 * Bristol Fashion, with the gates XOR, AND, INV, EQ, EQW and MAND. A value's lowest wire is its least significant bit.
 */
public final class Circuit {
    private final List<Integer> inputWidths;
    private final List<Integer> outputWidths;
    private final Netlist netlist;

    Circuit(List<Integer> inputWidths, List<Integer> outputWidths, Netlist netlist) {
        this.inputWidths = List.copyOf(inputWidths);
        this.outputWidths = List.copyOf(outputWidths);
        this.netlist = netlist;
    }

    /** Reads a file, or throws {@link MalformedCircuitException} with the number of the first wrong line. */
    public static Circuit read(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            return BristolReader.read(CircuitLines.of(bytes));
        }
    }

    /** Reads a text as {@link #read} reads a file. */
    public static Circuit parse(String text) {
        try {
            return BristolReader.read(new CircuitLines(new StringReader(text)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The bits of each input, in order. */
    public List<Integer> inputWidths() {
        return inputWidths;
    }

    /** The bits of each output, in order. */
    public List<Integer> outputWidths() {
        return outputWidths;
    }

    /** The gates that remain after simplifying, each of which takes one bootstrap. */
    public int gateCount() {
        return netlist.nodes().size();
    }

    Netlist netlist() {
        return netlist;
    }

    /** Follows an evaluation, on the thread that started it. An exception from here ends the evaluation. */
    @FunctionalInterface
    public interface Progress {
        /** Called with no gates done, after each few gates, and with all done. */
        void update(int gatesDone, int gateCount);
    }
}
