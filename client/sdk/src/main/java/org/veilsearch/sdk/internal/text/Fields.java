package org.veilsearch.sdk.internal.text;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.veilsearch.sdk.internal.querytree.QueryTree;

/** The names of the built-in fields, and how a typed name is told from other text with a colon. */
public final class Fields {
    /** The field that stands for all the places where a bare word is looked for. */
    public static final String BARE = "";

    public static final String SUBJECT = "subject";
    public static final String NAME = "name";
    public static final String FROM = "from";
    public static final String TO = "to";
    public static final String AFTER = "after";
    public static final String BEFORE = "before";

    /** Own fields that are also read as mailboxes. Release 1 indexed only their whole values, so those still match. */
    public static final List<String> COPIES = List.of("cc", "bcc");

    private static final Set<String> OF_MAIL = Set.of("cc", "bcc", "has", "thread", "label");
    private static final String SUBJECT_ALIAS = "title";
    private static final Set<String> BUILT_IN = Set.of(SUBJECT, NAME, FROM, TO, AFTER, BEFORE);
    private static final Pattern LABEL = Pattern.compile("(" + QueryTree.FIELD_NAME + "):");

    /** Text that only looks like a label: a URL, a mail link, a drive letter or a qualified name in code. */
    private static final Pattern LOOKALIKE = Pattern.compile("(?i)\\w+://|mailto:|[a-z]:[\\\\/]|\\w+::");

    private Fields() {}

    public static boolean isBuiltIn(String field) {
        return BUILT_IN.contains(field);
    }

    /** Every name that a query can give a built-in field. */
    public static List<String> builtInNames() {
        return List.of(FROM, TO, SUBJECT, SUBJECT_ALIAS, NAME, AFTER, BEFORE);
    }

    /** Whether the field is searched word by word, and not as a date or a whole value. */
    public static boolean holdsWords(String field) {
        return field.equals(BARE) || field.equals(SUBJECT) || field.equals(NAME) || holdsMailboxes(field);
    }

    public static boolean holdsMailboxes(String field) {
        return field.equals(FROM) || field.equals(TO);
    }

    public static boolean isReadAsMailboxes(String field) {
        return holdsMailboxes(field) || COPIES.contains(field);
    }

    /** Whether a query may name the field even where no document has it. */
    public static boolean isAlwaysKnown(String field) {
        return isBuiltIn(field) || OF_MAIL.contains(field);
    }

    /** The field that a lower-case name stands for. */
    public static String named(String name) {
        return name.equals(SUBJECT_ALIAS) ? SUBJECT : name;
    }

    /** The field named by a {@code label:} that starts at the index, if one does. */
    public static Optional<String> labelledAt(String typed, int index) {
        Matcher label = LABEL.matcher(typed).region(index, typed.length());
        if (!label.lookingAt()) {
            return Optional.empty();
        }
        String field = named(label.group(1).toLowerCase(Locale.ROOT));
        boolean lookalike = !isBuiltIn(field)
                && LOOKALIKE.matcher(typed).region(index, typed.length()).lookingAt();
        return lookalike ? Optional.empty() : Optional.of(field);
    }
}
