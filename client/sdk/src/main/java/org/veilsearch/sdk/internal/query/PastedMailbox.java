package org.veilsearch.sdk.internal.query;

import static org.veilsearch.sdk.internal.query.Characters.MINUSES;
import static org.veilsearch.sdk.internal.query.Characters.QUOTES;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises a mailbox that was pasted after {@code from:} or {@code to:}, of which only the address counts. */
final class PastedMailbox {
    /** A word of a name has no syntax of ours in it. */
    private static final String WORD =
            "(?!(?:AND|OR|NOT|[wW]/\\d+)\\b|[" + MINUSES + "]\\S)[^\\s\\h()<>\\[:*~|" + QUOTES + "]++";

    private static final String REMARK = "\\((?:" + WORD + "[\\s\\h]*+){1,4}\\)";
    private static final Pattern NAME =
            Pattern.compile("[\\s\\h]*+(?:[" + QUOTES + "][^" + QUOTES + "]*+[" + QUOTES + "][\\s\\h]*+"
                    + "|(?<unquoted>" + WORD + "[\\s\\h]*+(?:(?:" + WORD + "|" + REMARK + ")[\\s\\h]*+){0,7}))"
                    + "(?=<[^<>@\\s]++@[^<>\\s]++>|\\[mailto:[^\\]@\\s]++@[^\\]\\s]++])");

    /** An address before further words is the field's whole value, and no name. */
    private static final Pattern INNER_ADDRESS = Pattern.compile("@\\S*+\\s++\\S");

    private static final Pattern LOWER_CASE_WORD = Pattern.compile("\\s\\p{Ll}");

    private PastedMailbox() {}

    /** Where the bracketed address starts if a display name stands at the index, and otherwise the index. */
    static int skipName(String query, int index, Reading reading) {
        Matcher name = NAME.matcher(query).region(index, query.length());
        if (!name.lookingAt()) {
            return index;
        }
        String unquoted = name.group("unquoted");
        if (unquoted != null && INNER_ADDRESS.matcher(unquoted).find()) {
            return index;
        }
        if (unquoted != null && LOWER_CASE_WORD.matcher(unquoted).find()) {
            reading.note(
                    unquoted.strip(),
                    "was read as the name of the address after it",
                    "Put other words to search for after the address");
        }
        return name.end();
    }
}
