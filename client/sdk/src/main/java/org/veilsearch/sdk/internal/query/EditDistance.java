package org.veilsearch.sdk.internal.query;

/**
 * Counts slips as Lucene's automata do: a code point added, dropped or replaced, or two neighbours swapped. Building an
 * automaton takes longer than checking a whole mail this way.
 */
final class EditDistance {
    private EditDistance() {}

    /** Whether at most so many edits turn one word into the other. The time is exponential in the edits, so keep them few. */
    static boolean isWithin(String a, String b, int edits) {
        return isWithin(a, 0, b, 0, edits);
    }

    private static boolean isWithin(String a, int i, String b, int j, int edits) {
        while (i < a.length() && j < b.length() && a.codePointAt(i) == b.codePointAt(j)) {
            i = after(a, i);
            j = after(b, j);
        }
        if (i == a.length() || j == b.length()) {
            return a.codePointCount(i, a.length()) + b.codePointCount(j, b.length()) <= edits;
        }
        if (edits == 0) {
            return false;
        }
        int nextA = after(a, i);
        int nextB = after(b, j);
        boolean swapped = nextA < a.length()
                && nextB < b.length()
                && a.codePointAt(i) == b.codePointAt(nextB)
                && a.codePointAt(nextA) == b.codePointAt(j);
        return isWithin(a, nextA, b, nextB, edits - 1)
                || isWithin(a, nextA, b, j, edits - 1)
                || isWithin(a, i, b, nextB, edits - 1)
                || (swapped && isWithin(a, after(a, nextA), b, after(b, nextB), edits - 1));
    }

    private static int after(String text, int index) {
        return index + Character.charCount(text.codePointAt(index));
    }
}
