package org.veilsearch.sdk.internal.query;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import org.veilsearch.sdk.internal.text.WordScanner;

/** Finds a {@link Condition.Near}, by sliding a window as wide as the longest stretch that it allows. */
final class NearFinder implements Finder {
    /** An operand's place, by its first and last position and by its span in the text. */
    private record Occurrence(int first, int last, int start, int end) {}

    /** A distinct operand, how often the leaf has it, and its occurrences in the window. */
    private record Operand(WordPattern pattern, int needed, Deque<Occurrence> seen) {}

    private final List<Operand> operands = new ArrayList<>();
    private final boolean isPair;
    private int width;
    private int position;
    private int reportedUpTo;

    NearFinder(Condition.Near near) {
        isPair = near.operands().size() == 2;
        width = near.maxGap();
        for (List<String> words : new LinkedHashSet<>(near.operands())) {
            Operand operand = new Operand(
                    new WordPattern(words), Collections.frequency(near.operands(), words), new ArrayDeque<>());
            operands.add(operand);
            width += operand.needed * operand.pattern.positions();
        }
    }

    @Override
    public int parts() {
        return operands.size();
    }

    @Override
    public boolean advance(WordScanner scanner, Places places) {
        position++;
        boolean grew = false;
        boolean complete = true;
        for (Operand operand : operands) {
            int start = operand.pattern.advance(scanner);
            if (start != WordPattern.NO_MATCH) {
                operand.seen.add(
                        new Occurrence(position - operand.pattern.positions() + 1, position, start, scanner.end()));
                grew = true;
            }
            while (!operand.seen.isEmpty() && operand.seen.getFirst().first <= position - width) {
                operand.seen.removeFirst();
            }
            complete &= operand.seen.size() >= operand.needed;
        }
        Operand one = operands.get(0);
        Operand other = operands.get(operands.size() - 1);
        if (!grew || !complete || (isPair && !precedes(one, other) && !precedes(other, one))) {
            return false;
        }
        for (int part = 0; part < operands.size(); part++) {
            for (Occurrence occurrence : operands.get(part).seen) {
                if (occurrence.last > reportedUpTo) {
                    places.add(part, occurrence.start, occurrence.end);
                }
            }
        }
        reportedUpTo = position;
        return true;
    }

    private static boolean precedes(Operand earlier, Operand later) {
        return earlier.seen.getFirst().last < later.seen.getLast().first;
    }
}
