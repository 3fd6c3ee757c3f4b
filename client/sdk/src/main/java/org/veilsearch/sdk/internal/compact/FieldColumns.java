package org.veilsearch.sdk.internal.compact;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.segment.DocumentTable;
import org.veilsearch.sdk.internal.segment.View;
import org.veilsearch.sdk.internal.state.ClientMemory;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.FieldValue;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Metadata;
import org.veilsearch.sdk.internal.text.Terms;

/** Finds the {@link FieldColumn}s of a search's segments in the client's memory, or builds them. It is for one search. */
final class FieldColumns {
    private static final Map<String, Function<Summary, String>> IN_TABLE = Map.of(
            Fields.NAME,
            Summary::name,
            Fields.SUBJECT,
            Summary::title,
            "size",
            document -> String.valueOf(document.size()));

    private final Access access;
    private final View view;
    private final List<LuceneSegment> segments;
    private final Map<List<Object>, List<FieldColumn>> held = new HashMap<>();

    FieldColumns(Access access, View view, List<LuceneSegment> segments) {
        this.access = access;
        this.view = view;
        this.segments = segments;
    }

    /** The terms that a document needs for its columns alone: those of values that no search finds, or that have no address. */
    static Set<String> extraTerms(Analyser analyser, Metadata metadata, Map<String, List<String>> storedFields) {
        Set<String> terms = new HashSet<>();
        for (String field : List.of(Fields.FROM, Fields.TO)) {
            metadata.fields().getOrDefault(field, List.of()).stream()
                    .filter(value -> !value.contains("@"))
                    .forEach(name -> terms.add(Terms.unsearchable(field, name)));
        }
        storedFields.forEach((field, values) -> {
            List<String> searchable = metadata.fields().getOrDefault(field, List.of());
            if (!values.equals(searchable)) {
                Set<String> known = searchable.stream()
                        .map(value -> listed(analyser, field, value))
                        .collect(Collectors.toSet());
                values.stream()
                        .map(value -> listed(analyser, field, value))
                        .filter(value -> !known.contains(value))
                        .forEach(value -> terms.add(Terms.unsearchable(field, value)));
            }
        });
        return terms;
    }

    /** Whether a live document has a field of this name. */
    boolean isInUse(String field) {
        List<FieldColumn> columns = of(field);
        return IntStream.range(0, segments.size())
                .anyMatch(i -> columns.get(i).isInUse(segments.get(i).segment().removed()));
    }

    /** One for each segment. */
    List<FieldColumn> of(String field) {
        return kept("field", field, segment -> LuceneSegment.reading(() -> fromTerms(segment, field)));
    }

    /** As {@link #of}, but also for what every document has: its name, its title and its size. */
    Optional<List<FieldColumn>> toSortBy(String field) {
        return isInUse(field)
                ? Optional.of(of(field))
                : Optional.ofNullable(IN_TABLE.get(Fields.named(field)))
                        .map(value -> kept("table", field, segment -> fromTable(segment, value)));
    }

    /** The reader is in the key, since a stand-in that is built again has other documents. */
    private List<FieldColumn> kept(
            String origin, String field, Function<LuceneSegment, List<FieldColumn.Postings>> lists) {
        ClientMemory memory = access.local().memory();
        return held.computeIfAbsent(
                List.of(origin, field),
                unused -> segments.stream()
                        .map(segment -> {
                            Object key = List.of(
                                    access.profile().id(),
                                    segment.reader().getCoreCacheHelper().getKey(),
                                    origin,
                                    field);
                            return memory.find(key, FieldColumn.class).orElseGet(() -> {
                                FieldColumn built = new FieldColumn(segment.length(), lists.apply(segment));
                                memory.put(key, built, built.bytes(), () -> {});
                                return built;
                            });
                        })
                        .toList());
    }

    private List<FieldColumn.Postings> fromTable(LuceneSegment segment, Function<Summary, String> value) {
        DocumentTable table = view.table(segment.segment());
        List<FieldColumn.Postings> lists = new ArrayList<>();
        for (int number = 0; number < segment.length(); number++) {
            String text = value.apply(table.document(number));
            if (!text.isEmpty()) {
                lists.add(new FieldColumn.Postings(
                        new FieldColumn.Entry(FieldValue.of(text), false), new int[] {number}));
            }
        }
        return lists;
    }

    private List<FieldColumn.Postings> fromTerms(LuceneSegment segment, String field) throws IOException {
        List<FieldColumn.Postings> lists = new ArrayList<>();
        boolean mailboxes = Fields.holdsMailboxes(field);
        String searchable = mailboxes ? Terms.start(field, "") : Terms.exact(field, "");
        TermsEnum terms = org.apache.lucene.index.Terms.getTerms(segment.reader(), LuceneDocuments.OTHERS)
                .iterator();
        PostingsEnum documents = null;
        for (String start : List.of(searchable, Terms.unsearchable(field, ""))) {
            BytesRef prefix = new BytesRef(start);
            for (BytesRef term = terms.seekCeil(prefix) == TermsEnum.SeekStatus.END ? null : terms.term();
                    term != null && StringHelper.startsWith(term, prefix);
                    term = terms.next()) {
                String whole = term.utf8ToString();
                // A mailbox's other terms are its words and domains.
                if (!mailboxes || !start.equals(searchable) || whole.contains("@")) {
                    documents = terms.postings(documents, PostingsEnum.NONE);
                    int[] numbers = new int[terms.docFreq()];
                    for (int i = 0; i < numbers.length; i++) {
                        numbers[i] = documents.nextDoc();
                    }
                    String value = valueOf(
                            whole.substring(start.length()),
                            field,
                            whole,
                            () -> view.table(segment.segment()).document(numbers[0]));
                    lists.add(new FieldColumn.Postings(
                            new FieldColumn.Entry(FieldValue.of(value), start.equals(searchable)), numbers));
                }
            }
        }
        return lists;
    }

    /** A term that was shortened or escaped does not spell its value, but a document that has the term does. */
    private static String valueOf(String spelt, String field, String term, Supplier<Summary> holder) {
        if (spelt.indexOf(Terms.SHORTENED) < 0 && spelt.indexOf('\\') < 0) {
            return spelt;
        }
        return holder.get().fields().getOrDefault(field, List.of()).stream()
                .filter(value ->
                        term.equals(Terms.exact(field, value)) || term.equals(Terms.unsearchable(field, value)))
                .findFirst()
                .orElse(spelt);
    }

    private static String listed(Analyser analyser, String field, String value) {
        return Fields.holdsMailboxes(field) && value.contains("@")
                ? analyser.mailbox(value).address()
                : value;
    }
}
