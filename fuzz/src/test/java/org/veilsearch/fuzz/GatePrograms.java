package org.veilsearch.fuzz;

import java.util.ArrayList;
import java.util.List;
import org.veilsearch.fhe.EncryptedBit;
import org.veilsearch.fhe.EvaluationKey;

/** Short chains of FHE gates on secret bits, constants and earlier outputs. Each output must decrypt to the plain result. */
final class GatePrograms {
    private static final int MOST_GATES = 3;

    private GatePrograms() {}

    static List<Parser> all() {
        List<FheKeys> sets = FheKeys.ofTwoSets();
        return List.of(Parser.ofChoices("gate", choices -> run(choices.of(sets), choices)));
    }

    private static void run(FheKeys keys, Choices choices) {
        EvaluationKey server = keys.server();
        List<Wire> wires = new ArrayList<>();
        for (int i = 0; i < FheKeys.SECRET_BITS; i++) {
            boolean bit = choices.flag();
            wires.add(new Wire(keys.secret(i, bit), bit));
        }
        wires.add(new Wire(server.constant(false), false));
        for (int left = 1 + choices.below(MOST_GATES); left > 0; left--) {
            Wire output = gate(server, wires, choices);
            Parser.check(
                    keys.client().decrypt(EncryptedBit.decode(output.bit.encode())) == output.plain, "a gate is wrong");
            wires.add(output);
        }
    }

    private static Wire gate(EvaluationKey server, List<Wire> wires, Choices choices) {
        Wire x = input(server, wires, choices);
        Wire y = input(server, wires, choices);
        Wire z = input(server, wires, choices);
        return switch (choices.below(10)) {
            case 0 -> new Wire(server.and(x.bit, y.bit), x.plain && y.plain);
            case 1 -> new Wire(server.nand(x.bit, y.bit), !(x.plain && y.plain));
            case 2 -> new Wire(server.or(x.bit, y.bit), x.plain || y.plain);
            case 3 -> new Wire(server.nor(x.bit, y.bit), !(x.plain || y.plain));
            case 4 -> new Wire(server.xor(x.bit, y.bit), x.plain != y.plain);
            case 5 -> new Wire(server.xnor(x.bit, y.bit), x.plain == y.plain);
            case 6 -> new Wire(server.xor(x.bit, y.bit, z.bit), x.plain ^ y.plain ^ z.plain);
            case 7 -> new Wire(server.majority(x.bit, y.bit, z.bit), x.plain == y.plain ? x.plain : z.plain);
            case 8 -> new Wire(server.mux(x.bit, y.bit, z.bit), x.plain ? y.plain : z.plain);
            default -> new Wire(server.refresh(x.bit), x.plain);
        };
    }

    private static Wire input(EvaluationKey server, List<Wire> wires, Choices choices) {
        Wire wire = choices.of(wires);
        return choices.flag() ? new Wire(server.not(wire.bit), !wire.plain) : wire;
    }

    private record Wire(EncryptedBit bit, boolean plain) {}
}
