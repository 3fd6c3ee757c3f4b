package org.veilsearch.sdk.internal.peks;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.query.Query;
import org.veilsearch.sdk.internal.query.QueryParser;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;

/** A query as an inbox can answer it: keywords narrow the documents down, and each one's record then decides. */
record KeywordQuery(Query query) {
    KeywordQuery {
        requireAnswerable(query);
    }

    /** The one keyword that a grant's word stands for. */
    static String keyword(String typed, Analyser analyser) {
        List<String> terms =
                QueryParser.parse(typed, analyser) instanceof Query.Term term ? keywordsOf(term) : List.of();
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
    Set<String> candidates(Map<String, Set<String>> tagged) {
        return candidates(query, tagged);
    }

    boolean holds(DocumentRecord record, Analyser analyser) {
        PlainText described = new PlainText(analyser, record.metadata(), "");
        return query.holds(leaf -> isBare(leaf) ? record.tagged().containsAll(keywordsOf(leaf)) : described.has(leaf));
    }

    private static List<String> narrowing(Query query) {
        if (query instanceof Query.Leaf leaf) {
            return keywordsOf(leaf);
        }
        List<List<String>> parts =
                query.parts().stream().map(KeywordQuery::narrowing).toList();
        boolean narrows = query instanceof Query.And
                || (query instanceof Query.Or && parts.stream().noneMatch(List::isEmpty));
        return narrows ? parts.stream().flatMap(List::stream).toList() : List.of();
    }

    private static Set<String> candidates(Query query, Map<String, Set<String>> tagged) {
        List<Set<String>> parts = query instanceof Query.Leaf leaf
                ? keywordsOf(leaf).stream()
                        .map(term -> requireNonNull(tagged.get(term)))
                        .toList()
                : query.parts().stream()
                        .filter(part -> !narrowing(part).isEmpty())
                        .map(part -> candidates(part, tagged))
                        .toList();
        Set<String> result = new HashSet<>(parts.get(0));
        parts.forEach(query instanceof Query.Or ? result::addAll : result::retainAll);
        return result;
    }

    /** Bare words and the sender's whole address are keywords. Other fields are only in the record. */
    private static List<String> keywordsOf(Query.Leaf leaf) {
        if (leaf instanceof Query.Term term) {
            return Terms.isSendersAddress(term.term()) || isBare(leaf) ? List.of(term.term()) : List.of();
        }
        return leaf instanceof Query.Phrase phrase && isBare(leaf) ? phrase.terms() : List.of();
    }

    private static boolean isBare(Query.Leaf leaf) {
        return (leaf instanceof Query.Term term && Terms.isBare(term.term()))
                || (leaf instanceof Query.Prefix prefix && Terms.isBare(prefix.start()))
                || (leaf instanceof Query.Phrase phrase && phrase.field().equals(Fields.BARE));
    }

    /** A compound such as smith-jones is no phrase to the one who typed it, and stands for its words. */
    private static void requireAnswerable(Query query) {
        if (query instanceof Query.Leaf leaf && isBare(leaf)) {
            boolean prefix =
                    leaf instanceof Query.Prefix || (leaf instanceof Query.Phrase phrase && phrase.endsInPrefix());
            if (prefix || (leaf instanceof Query.Phrase phrase && phrase.quoted())) {
                throw new UnsupportedQueryException("The scheme peks finds whole keywords, and cannot search for a "
                        + (prefix ? "prefix" : "phrase")
                        + "; search for the words, or absorb the inbox into a compact collection");
            }
        }
        query.parts().forEach(KeywordQuery::requireAnswerable);
    }
}
