package org.veilsearch.sdk.internal.text;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.sdk.internal.language.Folding;

/**
 * Turns documents and typed words into index terms. Thread-safe.
 *
 * <p>Collections store the version, so any change to the output is a new version, and the old one stays.
 */
public final class Analyser {
    public static final int LATEST = 1;

    private static final Analyser VERSION_1 = new Analyser(1);
    private static final List<String> WORD_FIELDS =
            List.of(Fields.BARE, Fields.SUBJECT, Fields.NAME, Fields.FROM, Fields.TO);

    /** This estimate sizes the set of terms so that it seldom grows; long texts repeat themselves more. */
    private static final int CHARS_PER_TERM = 6;

    private static final int MAX_EXPECTED_TERMS = 4096;

    private final int version;

    private Analyser(int version) {
        this.version = version;
    }

    public static Analyser ofVersion(int version) {
        if (version != VERSION_1.version) {
            throw new NewerFormatException("The collection uses version " + version + " of the text analysis, and this"
                    + " release knows only version " + LATEST + ". Upgrade Veilsearch");
        }
        return VERSION_1;
    }

    public int version() {
        return version;
    }

    /** All the index terms of a document, in a new set. */
    public Set<String> terms(Metadata metadata, String text) {
        Set<String> terms = new HashSet<>(64 + Math.min(text.length() / CHARS_PER_TERM, MAX_EXPECTED_TERMS));
        for (String field : WORD_FIELDS) {
            passages(field, metadata, text).forEach(passage -> addWords(terms, field, passage));
        }
        terms.addAll(wholeTerms(metadata));
        return terms;
    }

    /** Those of a document's {@link #terms} that are no words of a passage: addresses, domains and own fields. In a new set. */
    public Set<String> wholeTerms(Metadata metadata) {
        Set<String> terms = new HashSet<>();
        metadata.fields()
                .forEach((field, values) -> values.forEach(value -> {
                    List<String> wholes =
                            Fields.holdsMailboxes(field) ? mailbox(value).wholeValues() : List.of(whole(value));
                    wholes.forEach(each -> terms.add(Terms.of(field, each)));
                }));
        metadata.keywords().forEach(keyword -> terms.addAll(fieldTermsOfKeyword(keyword)));
        return terms;
    }

    /**
     * The {@link Terms#exact} terms of a document's own fields and of keywords such as {@code project:x}, in a new set.
     * The folded form of each is among the document's {@link #terms}.
     */
    public Set<String> exactTerms(Metadata metadata) {
        Set<String> terms = new HashSet<>();
        metadata.fields().forEach((field, values) -> {
            if (!Fields.holdsMailboxes(field)) {
                values.forEach(value -> terms.add(Terms.exact(field, value)));
            }
        });
        for (String keyword : metadata.keywords()) {
            Set<String> folded = new HashSet<>(fieldTermsOfKeyword(keyword));
            for (String part : folded.isEmpty() ? new String[0] : keyword.split("[\\p{Z}\\p{Cc}]", -1)) {
                int colon = part.indexOf(':');
                String field = whole(part.substring(0, Math.max(0, colon)));
                String value = part.substring(colon + 1);
                if (!field.isEmpty() && folded.contains(Terms.of(field, whole(value)))) {
                    terms.add(Terms.exact(field, value));
                }
            }
        }
        return terms;
    }

    /** The addresses and domains of {@link Fields#COPIES}, which are not among a document's {@link #terms}. In a new set. */
    public Set<String> wholeTermsOfCopies(Metadata metadata) {
        Set<String> terms = new HashSet<>();
        Fields.COPIES.forEach(field -> mailboxes(field, metadata)
                .forEach(box -> box.wholeValues().forEach(whole -> terms.add(Terms.of(field, whole)))));
        return terms;
    }

    /** Those, and the words of the same fields. In a new set. */
    public Set<String> termsOfCopies(Metadata metadata) {
        Set<String> terms = wholeTermsOfCopies(metadata);
        Fields.COPIES.forEach(
                field -> passages(field, metadata, "").forEach(passage -> addWords(terms, field, passage)));
        return terms;
    }

    public WordScanner scan(String text) {
        return new WordScanner(text, true);
    }

    /** The folded words of a text, in which each run of an unspaced script is one word. */
    public List<String> words(String text) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        WordScanner scanner = scan(text);
        while (scanner.next()) {
            if (!scanner.joined() && !word.isEmpty()) {
                words.add(word.toString());
                word.setLength(0);
            }
            word.append(scanner.buffer(), 0, scanner.length());
        }
        if (!word.isEmpty()) {
            words.add(word.toString());
        }
        return words;
    }

    /** A value folded but not split, as an application's own field is matched. */
    public String whole(String value) {
        return Folding.whole(value);
    }

    public Mailbox mailbox(String value) {
        return Mailbox.parse(value);
    }

    /** The stretches of a document whose words a field indexes. A phrase lies within one of them. */
    public List<String> passages(String field, Metadata metadata, String text) {
        List<String> passages = new ArrayList<>();
        switch (field) {
            case Fields.BARE -> {
                passages.addAll(List.of(metadata.title(), metadata.name(), text));
                passages.addAll(metadata.keywords());
            }
            case Fields.SUBJECT -> passages.add(metadata.title());
            case Fields.NAME -> passages.add(metadata.name());
            default -> {
                if (Fields.isReadAsMailboxes(field)) {
                    mailboxes(field, metadata).forEach(box -> passages.addAll(box.passages()));
                }
            }
        }
        return passages;
    }

    List<Mailbox> mailboxes(String field, Metadata metadata) {
        return metadata.fields().getOrDefault(field, List.of()).stream()
                .map(this::mailbox)
                .toList();
    }

    /** A keyword such as {@code project:x} reads as a field when it is typed, and must be found so. */
    public List<String> fieldTermsOfKeyword(String keyword) {
        List<String> terms = new ArrayList<>();
        for (String part : whole(keyword).split(" ", -1)) {
            String value = part.substring(part.indexOf(':') + 1);
            Fields.labelledAt(part, 0)
                    .filter(field -> !Fields.isBuiltIn(field) && !value.isEmpty())
                    .ifPresent(field -> terms.add(Terms.of(field, value)));
        }
        return terms;
    }

    private void addWords(Set<String> terms, String field, String passage) {
        WordScanner scanner = scan(passage);
        String previous = "";
        while (scanner.next()) {
            String word = scanner.word();
            terms.add(Terms.of(field, word));
            if (scanner.joined()) {
                terms.add(Terms.of(field, previous + word));
            }
            previous = word;
        }
    }
}
