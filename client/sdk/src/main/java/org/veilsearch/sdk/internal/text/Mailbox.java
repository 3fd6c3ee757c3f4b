package org.veilsearch.sdk.internal.text;

import java.util.ArrayList;
import java.util.List;

/**
 * A value of {@code from} or {@code to}. Real mail breaks the grammar too often for a strict parser, so any text is
 * accepted.
 *
 * @param name what stands outside the address
 * @param address folded, or empty if there is none
 */
public record Mailbox(String name, String address) {
    private static final String DELIMITERS = " <>()[],;:\"";
    private static final String WRAPPING = "'.!? ";

    /** A name can look like an address, so the one in the last angle brackets wins. */
    static Mailbox parse(String value) {
        String folded = Folding.whole(value);
        int open = folded.lastIndexOf('<');
        int close = folded.indexOf('>', open + 1);
        if (open >= 0 && close > open && folded.lastIndexOf('@', close) > open) {
            return around(folded, Math.max(open, folded.lastIndexOf(':', folded.lastIndexOf('@', close))) + 1, close);
        }
        int at = folded.lastIndexOf('@');
        if (at < 0) {
            return new Mailbox(folded, "");
        }
        int start = at;
        while (start > 0 && DELIMITERS.indexOf(folded.charAt(start - 1)) < 0) {
            start--;
        }
        int end = at;
        while (end < folded.length() && DELIMITERS.indexOf(folded.charAt(end)) < 0) {
            end++;
        }
        return around(folded, start, end);
    }

    private static Mailbox around(String folded, int start, int end) {
        int first = start;
        int last = end;
        while (WRAPPING.indexOf(folded.charAt(first)) >= 0) {
            first++;
        }
        while (WRAPPING.indexOf(folded.charAt(last - 1)) >= 0) {
            last--;
        }
        String address = folded.substring(first, last);
        return address.equals("@")
                ? new Mailbox(folded, "")
                : new Mailbox(folded.substring(0, start) + " " + folded.substring(end), address);
    }

    public String localPart() {
        return address.substring(0, Math.max(0, address.lastIndexOf('@')));
    }

    public String domain() {
        return address.substring(address.lastIndexOf('@') + 1);
    }

    /** The address, its domain, and the parent domains below the top level: the values that are matched whole. */
    List<String> wholeValues() {
        List<String> values = new ArrayList<>();
        if (!address.isEmpty()) {
            values.add(address);
        }
        String domain = domain();
        if (!domain.isEmpty()) {
            values.add(domain);
        }
        // No real domain is longer than a term, and each parent of a longer one would cost a copy and a hash.
        int dot = domain.indexOf('.', domain.length() - Terms.MAX_BYTES);
        for (; dot >= 0 && dot < domain.lastIndexOf('.'); dot = domain.indexOf('.', dot + 1)) {
            values.add(domain.substring(dot + 1));
        }
        return values;
    }

    /** The parts that are searched by word. Labels stand apart, or example.org would find example.org.test. */
    List<String> passages() {
        List<String> passages = new ArrayList<>(List.of(name, localPart()));
        List<String> labels = List.of(domain().split("\\.", -1));
        passages.addAll(labels.subList(0, Math.max(1, labels.size() - 1)));
        return passages;
    }
}
