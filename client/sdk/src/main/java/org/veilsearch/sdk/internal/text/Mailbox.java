package org.veilsearch.sdk.internal.text;

import com.ibm.icu.lang.UCharacter;
import java.util.ArrayList;
import java.util.List;
import org.veilsearch.sdk.internal.language.Folding;

/**
 * A value of {@code from} or {@code to}. Real mail breaks the grammar too often for a strict parser, so any text is
 * accepted.
 *
 * @param name what stands outside the address
 * @param address folded, or empty if there is none
 */
public record Mailbox(String name, String address) {
    private static final String DELIMITERS = "<>()[],;:\"“”";
    private static final String WRAPPING = "'.!? ";

    /** A name can look like an address, so the one in the last angle brackets wins. */
    static Mailbox parse(String value) {
        int open = value.lastIndexOf('<');
        int close = value.indexOf('>', open + 1);
        int bracketedAt = value.lastIndexOf('@', close);
        if (open >= 0 && bracketedAt > open) {
            // A colon ends a prefix such as mailto: or SMTP:.
            return around(value, Math.max(open, value.lastIndexOf(':', bracketedAt)) + 1, close);
        }
        int at = value.lastIndexOf('@');
        if (at < 0) {
            return new Mailbox(value, "");
        }
        int start = at;
        while (start > 0 && !isDelimiter(value.charAt(start - 1))) {
            start--;
        }
        int end = at;
        while (end < value.length() && !isDelimiter(value.charAt(end))) {
            end++;
        }
        return around(value, start, end);
    }

    private static Mailbox around(String value, int start, int end) {
        String folded = Folding.whole(value.substring(start, end));
        int first = 0;
        int last = folded.length();
        while (first < last && WRAPPING.indexOf(folded.charAt(first)) >= 0) {
            first++;
        }
        while (first < last && WRAPPING.indexOf(folded.charAt(last - 1)) >= 0) {
            last--;
        }
        String address = folded.substring(first, last);
        return address.equals("@")
                ? new Mailbox(value, "")
                : new Mailbox(value.substring(0, start) + " " + value.substring(end), address);
    }

    private static boolean isDelimiter(char c) {
        return UCharacter.isUWhiteSpace(c) || DELIMITERS.indexOf(c) >= 0;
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
