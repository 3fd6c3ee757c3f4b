package org.veilsearch.sdk.internal.query;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.internal.query.Token.Kind;
import org.veilsearch.sdk.internal.query.WordReader.Unstarred;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Mailbox;
import org.veilsearch.sdk.internal.text.Terms;

/** Gives one word or quoted string its meaning in a field: a leaf, or an Or of leaves where it can be read in several ways. */
record LeafReader(WordReader reader) {
    /** The token's meaning, or null if it has nothing to search for. */
    @Nullable
    Condition read(String field, Token token) {
        if (Fields.holdsWords(field)) {
            return words(field, token);
        }
        Condition whole = counted(dateOrValue(field, token), token);
        Condition inMailboxes = Fields.COPIES.contains(field) ? words(field, token) : null;
        return whole == null || inMailboxes == null ? whole : Conditions.any(List.of(whole, inMailboxes));
    }

    private @Nullable Condition words(String field, Token token) {
        Unstarred value = reader.unstarred(token);
        if (Fields.isReadAsMailboxes(field)) {
            Mailbox mailbox = reader.analyser().mailbox(value.text());
            if (!mailbox.address().isEmpty()) {
                return counted(address(field, mailbox, value.starred()), token);
            }
        }
        List<String> words = reader.words(field, token);
        if (words.isEmpty()) {
            return null;
        }
        reader.count(words, token);
        if (value.starred() && Fields.isReadAsMailboxes(field) && value.text().indexOf('.') >= 0) {
            reader.requireShort(Terms.start(field, reader.analyser().whole(value.text())), token);
        }
        return reader.wherever(field, each -> {
            Condition byWords = WordReader.adjacent(each, words, token.kind() == Kind.QUOTED);
            boolean plainWord = words.size() == 1 && value.text().indexOf('@') < 0;
            return plainWord || !Fields.isReadAsMailboxes(each) ? byWords : inMailboxes(each, value, byWords);
        });
    }

    /** Reads text in {@code from} or {@code to} as an address or a domain, if it is nothing more than that. */
    private Condition inMailboxes(String field, Unstarred value, Condition byWords) {
        Mailbox mailbox = reader.analyser().mailbox(value.text());
        if (!mailbox.address().isEmpty()) {
            List<String> name = reader.analyser().words(mailbox.name());
            Condition byAddress =
                    name.isEmpty() || name.equals(List.of("mailto")) ? address(field, mailbox, value.starred()) : null;
            return byAddress == null ? byWords : byAddress;
        }
        String dotted =
                Characters.unpunctuated(reader.analyser().whole(value.text())).replaceFirst("^\\*?\\.", "");
        if (dotted.indexOf('.') < 0 || dotted.indexOf(' ') >= 0) {
            return byWords;
        }
        // Nothing tells the domain example.org from the local part ann.lee.
        return Conditions.any(List.of(whole(field, dotted, value.starred()), byWords));
    }

    private static @Nullable Condition address(String field, Mailbox mailbox, boolean starred) {
        boolean anyone = mailbox.localPart().isEmpty() || mailbox.localPart().equals("*");
        String value = anyone ? mailbox.domain() : mailbox.address();
        return value.isEmpty()
                ? null
                : whole(field, value, starred || mailbox.domain().isEmpty());
    }

    private @Nullable Condition dateOrValue(String field, Token token) {
        if (Fields.isBuiltIn(field)) {
            Instant date = DateReader.start(token, reader.analyser(), reader.errors());
            return field.equals(Fields.AFTER)
                    ? new Condition.Dates(date, Instant.MAX)
                    : new Condition.Dates(Instant.MIN, date);
        }
        String value = reader.analyser().whole(token.text());
        if (token.kind() == Kind.QUOTED) {
            return whole(field, value, token.starred());
        }
        String stripped = Characters.unpunctuated(value);
        if (stripped.endsWith("*")) {
            return whole(field, Characters.stripEnd(stripped, "*"), true);
        }
        if (stripped.isEmpty()) {
            return value.isEmpty() ? null : whole(field, value, false);
        }
        // A last full stop may end the sentence or, as in "Inc.", the value.
        return Conditions.any(List.of(whole(field, stripped, false), whole(field, value, false)));
    }

    /** Holds a date, an address or an own field's value to the limits. It counts as one word. */
    private @Nullable Condition counted(@Nullable Condition value, Token token) {
        if (value instanceof Condition.Prefix prefix) {
            reader.requireShort(prefix.start(), token);
        }
        reader.reading().count(value == null ? 0 : 1, token, reader.errors());
        return value;
    }

    private static Condition whole(String field, String folded, boolean isPrefix) {
        return isPrefix
                ? new Condition.Prefix(Terms.start(field, folded))
                : new Condition.Term(Terms.of(field, folded));
    }
}
