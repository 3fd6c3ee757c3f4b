package org.veilsearch.sdk.internal.peks;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.query.QueryParser;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;

/** A query as an inbox can answer it: keywords narrow the documents down, and each one's record then decides. */
record KeywordQuery(Condition query) {
    KeywordQuery {
        requireAnswerable(query);
    }

    /** The one keyword that a grant's word stands for. */
    static String keyword(String typed, Analyser analyser) {
        List<String> terms =
                QueryParser.parse(typed, analyser) instanceof Condition.Term term ? keywordsOf(term) : List.of();
        if (terms.size() != 1) {
            throw new VeilsearchException(
                    "'" + typed + "' is not one keyword; give a single word, or from: with a whole address");
        }
        return terms.get(0);
    }

    /** The keywords that narrow the search. A negated one does not, so the service never sees it. */
    List<String> trapdoorTerms() {
        return List.copyOf(new TreeSet<>(narrowing(query)));
    }

    /** The documents that can match, given those of each keyword. Only for a query that has trapdoor terms. */
    Set<DocumentId> candidates(Map<String, Set<DocumentId>> tagged) {
        return candidates(query, tagged);
    }

    boolean holds(DocumentRecord record, Analyser analyser) {
        PlainText described = new PlainText(analyser, record.metadata(), "");
        return query.holds(leaf -> isBare(leaf) ? record.tagged().containsAll(keywordsOf(leaf)) : described.has(leaf));
    }

    private static List<String> narrowing(Condition query) {
        if (query instanceof Condition.Leaf leaf) {
            return keywordsOf(leaf);
        }
        List<List<String>> parts =
                query.parts().stream().map(KeywordQuery::narrowing).toList();
        boolean narrows = query instanceof Condition.And
                || (query instanceof Condition.Or && parts.stream().noneMatch(List::isEmpty));
        return narrows ? parts.stream().flatMap(List::stream).toList() : List.of();
    }

    private static Set<DocumentId> candidates(Condition query, Map<String, Set<DocumentId>> tagged) {
        List<Set<DocumentId>> parts = query instanceof Condition.Leaf leaf
                ? keywordsOf(leaf).stream()
                        .map(term -> requireNonNull(tagged.get(term)))
                        .toList()
                : query.parts().stream()
                        .filter(part -> !narrowing(part).isEmpty())
                        .map(part -> candidates(part, tagged))
                        .toList();
        Set<DocumentId> result = new HashSet<>(parts.get(0));
        parts.forEach(query instanceof Condition.Or ? result::addAll : result::retainAll);
        return result;
    }

    /** Bare words and the sender's whole address are keywords. Other fields are only in the record. */
    private static List<String> keywordsOf(Condition.Leaf leaf) {
        if (leaf instanceof Condition.Term term) {
            return Terms.isSendersAddress(term.term()) || isBare(leaf) ? List.of(term.term()) : List.of();
        }
        return leaf instanceof Condition.Phrase phrase && isBare(leaf) ? phrase.terms() : List.of();
    }

    private static boolean isBare(Condition.Leaf leaf) {
        return (leaf instanceof Condition.Term term && Terms.isBare(term.term()))
                || (leaf instanceof Condition.Prefix prefix && Terms.isBare(prefix.start()))
                || (leaf instanceof Condition.Phrase phrase && phrase.field().equals(Fields.BARE));
    }

    /** A compound such as smith-jones is no phrase to the one who typed it, and stands for its words. */
    private static void requireAnswerable(Condition query) {
        String form = "";
        if (query instanceof Condition.Prefix prefix && isBare(prefix)) {
            form = "a prefix";
        } else if (query instanceof Condition.Phrase phrase && isBare(phrase)) {
            form = phrase.endsInPrefix() ? "a prefix" : phrase.quoted() ? "a phrase" : "";
        } else if (query instanceof Condition.Near near && near.field().equals(Fields.BARE)) {
            form = "words near each other";
        } else if (query instanceof Condition.Similar similar && similar.field().equals(Fields.BARE)) {
            form = "similar spellings";
        } else if (query instanceof Condition.AnyWord) {
            form = "free text";
        }
        if (!form.isEmpty()) {
            throw new UnsupportedQueryException("The scheme peks finds whole keywords, and cannot search for " + form
                    + "; search for the words, or absorb the inbox into a compact collection");
        }
        query.parts().forEach(KeywordQuery::requireAnswerable);
    }
}
