package org.veilsearch.sdk.internal.peks;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.StampFields;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.query.QueryParser;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;

/**
 * A query as an inbox answers it. Tagged terms narrow the documents down. Each one's record then decides or, where that
 * cannot, its text.
 *
 * @param isFirstFormat whether only bare words and the sender's whole address may be tagged
 */
record KeywordQuery(Condition query, boolean isFirstFormat) {
    KeywordQuery {
        if (leaves(query).anyMatch(Condition.AnyWord.class::isInstance)) {
            throw new UnsupportedQueryException(
                    "The scheme peks cannot rank, and so cannot search for free text; search for the words, or absorb the inbox into a compact collection");
        }
    }

    /** The one term that a grant's keyword stands for. */
    static String keyword(String typed, Analyser analyser, boolean isFirstFormat) {
        if (QueryParser.parse(typed, analyser) instanceof Condition.Term term && isTagged(term.term(), isFirstFormat)) {
            return term.term();
        }
        throw new VeilsearchException(
                "'" + typed + "' is not one keyword; give a single word, or from: with a whole address"
                        + (isFirstFormat ? "" : ", or another field with one word or value"));
    }

    /** The terms that narrow the search. A negated one does not, so the service never sees it. */
    List<String> trapdoorTerms() {
        return List.copyOf(new TreeSet<>(narrowing(query)));
    }

    /** Every term that a leaf needs, negated or not. */
    Set<String> terms() {
        return leaves(query).flatMap(leaf -> leaf.terms().stream()).collect(Collectors.toSet());
    }

    /** Whether most candidates will need their texts, which then had better come with their records. */
    boolean readsTexts() {
        return !narrowing(query).isEmpty() && leaves(query).anyMatch(KeywordQuery::needsPositions);
    }

    /** The documents that can match, given those of each term. Only for a query that has trapdoor terms. */
    Set<DocumentId> candidates(Map<String, Set<DocumentId>> tagged) {
        return candidates(query, tagged);
    }

    /**
     * Whether the document matches, or empty if only its text can tell and that was not fetched.
     *
     * @param unproven terms that cannot make it a hit, since a recipient's own keys for them did not open it
     */
    Optional<Boolean> decide(OpenDocument document, boolean withText, Set<String> unproven, Analyser analyser) {
        Evidence evidence = new Evidence(
                document.record(),
                new PlainText(analyser, document.stampedMetadata(analyser), document.text()),
                withText,
                unproven);
        boolean surely = evidence.holds(query, true, false);
        return surely == evidence.holds(query, true, true) ? Optional.of(surely) : Optional.empty();
    }

    private List<String> narrowing(Condition part) {
        if (part instanceof Condition.Leaf leaf) {
            return leaf.terms().stream()
                    .filter(term -> isTagged(term, isFirstFormat))
                    .toList();
        }
        List<List<String>> parts = part.parts().stream().map(this::narrowing).toList();
        boolean narrows = part instanceof Condition.And
                || (part instanceof Condition.Or && parts.stream().noneMatch(List::isEmpty));
        return narrows ? parts.stream().flatMap(List::stream).toList() : List.of();
    }

    private Set<DocumentId> candidates(Condition part, Map<String, Set<DocumentId>> tagged) {
        List<Set<DocumentId>> parts = part instanceof Condition.Leaf
                ? narrowing(part).stream()
                        .map(term -> requireNonNull(tagged.get(term)))
                        .toList()
                : part.parts().stream()
                        .filter(each -> !narrowing(each).isEmpty())
                        .map(each -> candidates(each, tagged))
                        .toList();
        Set<DocumentId> result = new HashSet<>(parts.get(0));
        parts.forEach(part instanceof Condition.Or ? result::addAll : result::retainAll);
        return result;
    }

    /** The words of cc and bcc are not among a document's terms, and no sender tags its stamp. */
    private static boolean isTagged(String term, boolean isFirstFormat) {
        if (isFirstFormat) {
            return Terms.isBare(term) || Terms.isSendersAddress(term);
        }
        return !StampFields.hasTerm(term)
                && Fields.COPIES.stream().noneMatch(field -> term.startsWith(Terms.start(field, "")));
    }

    private static Stream<Condition.Leaf> leaves(Condition part) {
        return part instanceof Condition.Leaf leaf
                ? Stream.of(leaf)
                : part.parts().stream().flatMap(KeywordQuery::leaves);
    }

    private static boolean needsPositions(Condition.Leaf leaf) {
        return (leaf instanceof Condition.Phrase phrase && phrase.field().equals(Fields.BARE))
                || (leaf instanceof Condition.Near near && near.field().equals(Fields.BARE));
    }

    /** What is known of one document. */
    private record Evidence(DocumentRecord record, PlainText plain, boolean withText, Set<String> unproven) {
        /** Takes each leaf that only the text can decide as the guess, which a negation turns round. */
        boolean holds(Condition part, boolean positive, boolean guess) {
            if (part instanceof Condition.Leaf leaf) {
                return !(positive && leaf.terms().stream().anyMatch(unproven::contains))
                        && has(leaf).orElse(guess);
            } else if (part instanceof Condition.Not not) {
                return !holds(not.part(), !positive, !guess);
            }
            Predicate<Condition> inner = each -> holds(each, positive, guess);
            return part instanceof Condition.And
                    ? part.parts().stream().allMatch(inner)
                    : part.parts().stream().anyMatch(inner);
        }

        private Optional<Boolean> has(Condition.Leaf leaf) {
            List<String> listed = record.tagged();
            if (needsPositions(leaf)) {
                return listed.containsAll(leaf.terms()) ? byText(leaf) : unlisted(leaf);
            } else if (leaf instanceof Condition.Term term && Terms.isBare(term.term())) {
                return listed.contains(term.term()) ? Optional.of(true) : unlisted(leaf);
            } else if (leaf instanceof Condition.Prefix prefix && Terms.isBare(prefix.start())) {
                return listed.stream().anyMatch(term -> term.startsWith(prefix.start()))
                        ? Optional.of(true)
                        : unlisted(leaf);
            } else if (leaf instanceof Condition.Similar similar
                    && similar.field().equals(Fields.BARE)) {
                return listed.stream().anyMatch(similar::accepts) ? Optional.of(true) : unlisted(leaf);
            }
            return Optional.of(plain.has(leaf));
        }

        private Optional<Boolean> unlisted(Condition.Leaf leaf) {
            return TermTagger.listsAllTerms(record) ? Optional.of(false) : byText(leaf);
        }

        private Optional<Boolean> byText(Condition.Leaf leaf) {
            return withText ? Optional.of(plain.has(leaf)) : Optional.empty();
        }
    }
}
