package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.SortedDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.CollectorManager;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MultiCollectorManager;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.SimpleCollector;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TopFieldCollectorManager;
import org.apache.lucene.search.TopFieldDocs;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.util.BytesRef;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.sdk.Exchange;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.Veilsearch;

/** An application's list of cases: a filtered page, sorted by amount, with counts by status, beside plain Lucene. */
final class CasesScenario {
    private static final int CASES = 100_000;
    private static final int WARM_UPS = 3000;
    private static final int TIMED = 1000;
    private static final int PAGE = 10;
    private static final int MOST_CENTS = 10_000_000;
    private static final String AMOUNT = "amount";
    private static final String STATUS = "status";
    private static final String REGION = "region";
    private static final List<String> STATUSES = List.of("new", "open", "waiting", "appealed", "closed");
    private static final List<String> REGIONS = List.of("north", "south", "east", "west");

    private CasesScenario() {}

    static void run() throws IOException {
        Random random = new Random(1);
        List<Case> cases = IntStream.range(0, CASES)
                .mapToObj(number -> Case.random(number, random))
                .toList();
        Queue<Exchange> requests = new ConcurrentLinkedQueue<>();
        try (Deployment deployment = new Deployment("1g");
                Veilsearch client = deployment
                        .client(deployment.keyring())
                        .connection(ConnectionOptions.defaults().withListener(requests::add))
                        .build();
                Directory directory = new MMapDirectory(deployment.folder().resolve("lucene"))) {
            DocumentCollection collection = client.create("cases", CollectionOptions.of(Scheme.COMPACT));
            collection.addAll(() -> cases.stream().map(Case::document).iterator());
            try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
                for (Case each : cases) {
                    writer.addDocument(each.luceneFields());
                }
            }
            try (DirectoryReader reader = DirectoryReader.open(directory)) {
                IndexSearcher lucene = new IndexSearcher(reader);
                lucene.setQueryCache(null);
                for (boolean byRange : List.of(false, true)) {
                    compare(collection, requests, lucene, byRange, random);
                }
            }
            changeLargeFile(collection, requests, random);
        }
    }

    private static void compare(
            DocumentCollection collection,
            Queue<Exchange> requests,
            IndexSearcher lucene,
            boolean byRange,
            Random random)
            throws IOException {
        SearchOptions options = SearchOptions.defaults()
                .withSnippets(false)
                .withSort(Sort.descending(AMOUNT))
                .withCountBy(STATUS);
        Figures whole = new Figures();
        Figures lessRequest = new Figures();
        Figures peer = new Figures();
        for (int round = -WARM_UPS; round < TIMED; round++) {
            String region = REGIONS.get(random.nextInt(REGIONS.size()));
            long least = random.nextInt(MOST_CENTS / 10 * 9);
            requests.clear();
            long start = System.nanoTime();
            SearchResult ours = collection.search(
                    byRange ? Query.atLeast(AMOUNT, BigDecimal.valueOf(least, 2)) : Query.field(REGION, region),
                    options);
            long between = System.nanoTime();
            Page theirs = searchLucene(
                    lucene,
                    byRange
                            ? LongPoint.newRangeQuery(AMOUNT, least, Long.MAX_VALUE)
                            : new TermQuery(new Term(REGION, region)));
            long end = System.nanoTime();
            Page page = new Page(
                    ours.hits().stream()
                            .map(hit ->
                                    hit.fields().getOrDefault(AMOUNT, List.of()).get(0))
                            .toList(),
                    ours.counts().getOrDefault(STATUS, Map.of()));
            if (!page.equals(theirs) || requests.size() != 1) {
                throw new IllegalStateException("The pages differ, or ours took " + requests.size() + " requests");
            } else if (round == -WARM_UPS) {
                Figures.print("the first such page", "%.0f ms", (between - start) / 1e6);
            } else if (round >= 0) {
                whole.add((between - start) / 1e6);
                lessRequest.add((between - start - requests.element().duration().toNanos()) / 1e6);
                peer.add((end - between) / 1e6);
            }
        }
        whole.printLatency(byRange ? "a page of the cases above an amount" : "a page of one region's cases");
        lessRequest.printLatency("  less the one request");
        peer.printLatency("  Lucene");
        whole.printRatios("    ours against it, with the request", peer);
        lessRequest.printRatios("    ours against it, less the request", peer);
    }

    private static Page searchLucene(IndexSearcher searcher, org.apache.lucene.search.Query filter) throws IOException {
        org.apache.lucene.search.Sort order =
                new org.apache.lucene.search.Sort(new SortField(AMOUNT, SortField.Type.LONG, true));
        StatusCounter counter = new StatusCounter();
        Object[] results = searcher.search(
                filter,
                new MultiCollectorManager(
                        new TopFieldCollectorManager(order, PAGE, null, Integer.MAX_VALUE, false), counter));
        StoredFields stored = searcher.storedFields();
        List<String> amounts = new ArrayList<>();
        for (ScoreDoc hit : ((TopFieldDocs) results[0]).scoreDocs) {
            amounts.add(stored.document(hit.doc).get(AMOUNT));
        }
        return new Page(amounts, counter.counts);
    }

    private static void changeLargeFile(DocumentCollection collection, Queue<Exchange> requests, Random random) {
        String text = random.longs(1 << 19)
                .mapToObj(number -> Long.toString(number >>> 48, 36))
                .collect(Collectors.joining(" "));
        String id = collection.add(Document.named("large.pdf")
                .text(text)
                .original(new byte[20 << 20])
                .build());
        requests.clear();
        collection.update(id, DocumentUpdate.none().withField(STATUS, "closed"));
        Figures.print(
                "changing a field of a 20 MiB file",
                "%,d bytes sent in %d requests",
                requests.stream().mapToLong(Exchange::bytesSent).sum(),
                requests.size());
    }

    private record Page(List<String> amounts, Map<String, Long> counts) {}

    private record Case(int number, long cents, String status, String region) {
        static Case random(int number, Random random) {
            return new Case(
                    number,
                    random.nextInt(MOST_CENTS),
                    STATUSES.get(random.nextInt(STATUSES.size())),
                    REGIONS.get(random.nextInt(REGIONS.size())));
        }

        String amount() {
            return BigDecimal.valueOf(cents, 2).toPlainString();
        }

        String text() {
            return "Fictional case " + number + " of the " + region + " office";
        }

        Document document() {
            return Document.named("case-" + number)
                    .source("cases/" + number)
                    .text(text())
                    .field(AMOUNT, amount())
                    .field(STATUS, status)
                    .field(REGION, region)
                    .build();
        }

        List<Field> luceneFields() {
            return List.of(
                    new StoredField("name", "case-" + number),
                    new TextField("text", text(), Field.Store.YES),
                    new StoredField(AMOUNT, amount()),
                    new LongPoint(AMOUNT, cents),
                    new NumericDocValuesField(AMOUNT, cents),
                    new StringField(STATUS, status, Field.Store.YES),
                    new SortedDocValuesField(STATUS, new BytesRef(status)),
                    new StringField(REGION, region, Field.Store.YES));
        }
    }

    /** Counts by each segment's ordinals, as Lucene's facets do. */
    private static final class StatusCounter implements CollectorManager<SimpleCollector, Boolean> {
        final Map<String, Long> counts = new HashMap<>();

        @Override
        public SimpleCollector newCollector() {
            return new SimpleCollector() {
                private SortedDocValues statuses = DocValues.emptySorted();
                private long[] byOrdinal = {};

                @Override
                protected void doSetNextReader(LeafReaderContext leaf) throws IOException {
                    statuses = DocValues.getSorted(leaf.reader(), STATUS);
                    byOrdinal = new long[statuses.getValueCount()];
                }

                @Override
                public void collect(int number) throws IOException {
                    if (statuses.advanceExact(number)) {
                        byOrdinal[statuses.ordValue()]++;
                    }
                }

                @Override
                public void finish() throws IOException {
                    for (int ordinal = 0; ordinal < byOrdinal.length; ordinal++) {
                        counts.merge(statuses.lookupOrd(ordinal).utf8ToString(), byOrdinal[ordinal], Long::sum);
                    }
                }

                @Override
                public ScoreMode scoreMode() {
                    return ScoreMode.COMPLETE_NO_SCORES;
                }
            };
        }

        @Override
        public Boolean reduce(Collection<SimpleCollector> collectors) {
            return true;
        }
    }
}
