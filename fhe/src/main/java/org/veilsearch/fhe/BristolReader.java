package org.veilsearch.fhe;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads Bristol Fashion. Memory follows the lines that are there, and not the counts that the header claims. */
final class BristolReader {
    /** Of all inputs, and of all outputs. As ciphertexts, this many would take some 50 GB. */
    private static final int MAX_BITS = 1 << 24;

    private final CircuitLines lines;
    private final int wireCount;
    private final int inputBits;
    private final NetlistBuilder gates;
    private final Map<Integer, Integer> literals = new HashMap<>();

    private BristolReader(CircuitLines lines, int wireCount, int inputBits) {
        this.lines = lines;
        this.wireCount = wireCount;
        this.inputBits = inputBits;
        this.gates = new NetlistBuilder(inputBits, false);
    }

    static Circuit read(CircuitLines lines) throws IOException {
        List<String> counts = lines.next();
        if (counts.isEmpty()) {
            throw lines.malformed("it is empty; give a circuit in Bristol Fashion");
        }
        if (counts.size() != 2) {
            throw lines.malformed("Bristol Fashion starts with two numbers, of gates and of wires");
        }
        int gateCount = lines.number(counts.get(0), "the number of gates");
        int wireCount = lines.number(counts.get(1), "the number of wires");
        List<Integer> inputWidths = widths(lines, "input", wireCount);
        List<Integer> outputWidths = widths(lines, "output", wireCount);
        int outputLine = lines.line();
        BristolReader reader = new BristolReader(lines, wireCount, (int) sum(inputWidths));
        for (int done = 0; done < gateCount; done++) {
            List<String> words = lines.next();
            if (words.isEmpty()) {
                throw lines.malformed(
                        "the text ends after %s of its %s gates; use a whole copy".formatted(done, gateCount));
            }
            reader.gate(words);
        }
        if (!lines.next().isEmpty()) {
            throw lines.malformed("the header announces " + gateCount + " gates, and this line comes after them");
        }
        return new Circuit(inputWidths, outputWidths, reader.finish((int) sum(outputWidths), outputLine));
    }

    private static List<Integer> widths(CircuitLines lines, String role, int wireCount) throws IOException {
        List<String> words = lines.next();
        if (words.isEmpty()) {
            throw lines.malformed("the text ends before the widths of its " + role + "s; use a whole copy");
        }
        if (lines.number(words.get(0), "the number of " + role + "s") != words.size() - 1) {
            throw lines.malformed("expected the number of " + role + "s and then that many widths; the older Bristol"
                    + " Format, with all widths on one line, must be converted");
        }
        List<Integer> widths = words.stream()
                .skip(1)
                .map(word -> lines.number(word, "a width"))
                .toList();
        if (widths.isEmpty() || widths.contains(0)) {
            throw lines.malformed("a circuit needs an " + role + ", and each needs a width of at least 1");
        }
        if (sum(widths) > wireCount) {
            throw lines.malformed(
                    "the %ss have %s bits, and the header gives only %s wires".formatted(role, sum(widths), wireCount));
        }
        if (sum(widths) > MAX_BITS) {
            throw lines.malformed("the %ss have %s bits, and the limit is %s".formatted(role, sum(widths), MAX_BITS));
        }
        return widths;
    }

    private static long sum(List<Integer> widths) {
        return widths.stream().mapToLong(Integer::longValue).sum();
    }

    private void gate(List<String> words) {
        String name = words.get(words.size() - 1).toUpperCase(Locale.ROOT);
        switch (name) {
            case "XOR" -> binary(wires(words, name, 2, 1), Gate.PARITY);
            case "AND" -> binary(wires(words, name, 2, 1), Gate.MAJORITY);
            case "MAND" -> {
                int count = Math.max(1, (words.size() - 3) / 3);
                binary(wires(words, name, 2 * count, count), Gate.MAJORITY);
            }
            case "INV", "NOT", "EQW" -> {
                int[] wires = wires(words, name, 1, 1);
                set(wires[1], name.equals("EQW") ? get(wires[0]) : Netlist.not(get(wires[0])));
            }
            case "EQ" -> {
                int[] wires = wires(words, name, 1, 1);
                if (wires[0] > 1) {
                    throw lines.malformed("EQ sets a wire to 0 or 1, not to " + wires[0] + "; EQW copies a wire");
                }
                set(wires[1], wires[0] == 1 ? Netlist.TRUE : Netlist.FALSE);
            }
            default ->
                throw lines.malformed("a gate ends in XOR, AND, INV, EQ, EQW or MAND, not in "
                        + CircuitLines.quote(words.get(words.size() - 1)));
        }
    }

    private int[] wires(List<String> words, String name, int inputs, int outputs) {
        if (words.size() != inputs + outputs + 3
                || lines.number(words.get(0), "the number of input wires") != inputs
                || lines.number(words.get(1), "the number of output wires") != outputs) {
            throw lines.malformed(
                    "expected '%s %s' and then %s wires before %s".formatted(inputs, outputs, inputs + outputs, name));
        }
        return words.subList(2, words.size() - 1).stream()
                .mapToInt(word -> lines.number(word, "a wire"))
                .toArray();
    }

    /** The wires are all the left inputs, then all the right ones, then the outputs. */
    private void binary(int[] wires, Gate gate) {
        int count = wires.length / 3;
        for (int i = 0; i < count; i++) {
            int x = get(wires[i]);
            int y = get(wires[count + i]);
            set(wires[2 * count + i], gate == Gate.PARITY ? gates.xor(x, y) : gates.and(x, y));
        }
    }

    private int get(int wire) {
        Integer literal = checked(wire) < inputBits ? Integer.valueOf(Netlist.input(wire)) : literals.get(wire);
        if (literal == null) {
            throw lines.malformed("wire " + wire + " is read before it is set; list gates in the order of evaluation");
        }
        return literal;
    }

    private void set(int wire, int literal) {
        if (checked(wire) < inputBits || literals.putIfAbsent(wire, literal) != null) {
            throw lines.malformed("wire " + wire + " already has a value; give each gate a new wire");
        }
    }

    private int checked(int wire) {
        if (wire >= wireCount) {
            throw lines.malformed("there is no wire %s: the header gives wires 0 to %s".formatted(wire, wireCount - 1));
        }
        return wire;
    }

    private Netlist finish(int outputBits, int outputLine) {
        int[] outputs = new int[outputBits];
        for (int i = 0, wire = wireCount - outputBits; i < outputBits; i++, wire++) {
            if (wire >= inputBits && !literals.containsKey(wire)) {
                throw new MalformedCircuitException(
                        outputLine, "outputs are the last wires, and no gate sets wire " + wire);
            }
            outputs[i] = get(wire);
        }
        return gates.finish(outputs);
    }
}
