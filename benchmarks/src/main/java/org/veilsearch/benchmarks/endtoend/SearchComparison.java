package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.lucene.util.IOUtils;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Exchange;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.Veilsearch;

/** A process that puts the same queries to the collection {@code mail} and to plain Lucene, in turns. */
final class SearchComparison {
    private static final SearchOptions BEST_FIRST = SearchOptions.defaults().withSort(Sort.BEST);

    private final Queue<Exchange> requests;
    private final DocumentCollection collection;
    private final List<Peer> peers;
    private final Figures whole = new Figures();
    private final Figures lessRequest = new Figures();
    private final Figures totals = new Figures();
    private final List<String> faults = new ArrayList<>();

    private SearchComparison(
            Queue<Exchange> requests, DocumentCollection collection, Map<String, LuceneIndex> indexes) {
        this.requests = requests;
        this.collection = collection;
        this.peers = indexes.entrySet().stream()
                .map(index -> new Peer(index.getKey(), index.getValue(), new Figures()))
                .toList();
    }

    /** Where the comparison looks for a plain index. */
    static Path luceneFolder(Path home, LuceneIndex.Compression compression) {
        return home.resolve("lucene-" + compression);
    }

    /** Compares with each plain index that is there. No query of the warm-up is timed. */
    static void run(Deployment deployment, String heap, List<Set<String>> terms, int warmUps, int timed)
            throws IOException {
        Path queries = Files.write(
                deployment.folder().resolve("queries"),
                Mails.queries(terms, 2, warmUps + timed, 2).stream()
                        .map(words -> String.join(" ", words))
                        .toList());
        deployment.run(heap, SearchComparison.class, deployment.folder(), queries, warmUps);
        System.out.print(deployment.lastOutput());
    }

    public static void main(String[] arguments) throws IOException {
        List<String> queries = Files.readAllLines(Path.of(arguments[1]));
        int warmUps = Integer.parseInt(arguments[2]);
        Map<String, LuceneIndex> indexes = new LinkedHashMap<>();
        Queue<Exchange> requests = new ConcurrentLinkedQueue<>();
        try (Veilsearch client = Deployment.clientInChild()
                .connection(ConnectionOptions.defaults().withListener(requests::add))
                .build()) {
            for (LuceneIndex.Compression compression : LuceneIndex.Compression.values()) {
                Path folder = luceneFolder(Path.of(arguments[0]), compression);
                if (Files.exists(folder)) {
                    indexes.put(compression.label, new LuceneIndex(folder));
                }
            }
            DocumentCollection collection = client.open("mail");
            new SearchComparison(requests, collection, indexes).measure(queries.subList(0, warmUps));
            SearchComparison timed = new SearchComparison(requests, collection, indexes);
            timed.measure(queries.subList(warmUps, queries.size()));
            timed.print();
        } finally {
            IOUtils.close(indexes.values());
        }
    }

    /** The order changes with each query, since whoever comes later finds the shared code in the processor's caches. */
    private void measure(List<String> queries) throws IOException {
        int engines = peers.size() + 1;
        for (int number = 0; number < queries.size(); number++) {
            String query = queries.get(number);
            Set<Long> found = new HashSet<>();
            for (int turn = 0; turn < engines; turn++) {
                int engine = (number + turn) % engines;
                found.add(
                        engine == peers.size()
                                ? searchOurs(query)
                                : peers.get(engine).search(query));
            }
            if (found.size() > 1 || found.contains(0L)) {
                faults.add("'" + query + "' had the totals " + found);
            }
        }
    }

    private long searchOurs(String query) {
        requests.clear();
        long start = System.nanoTime();
        SearchResult result = collection.search(query, BEST_FIRST);
        long nanos = System.nanoTime() - start;
        Exchange first = requests.remove();
        if (!first.path().contains("/manifest") || !requests.isEmpty()) {
            faults.add("'" + query + "' asked for more than the manifest");
        }
        whole.add(nanos / 1e6);
        lessRequest.add((nanos - first.duration().toNanos()) / 1e6);
        totals.add((double) result.total());
        return result.total();
    }

    private void print() {
        whole.printLatency("two words, best first, with snippets");
        Figures.print("  hits", "median %.0f, 95%% under %.0f", totals.median(), totals.quantile(0.95));
        lessRequest.printLatency("  less the one request");
        for (Peer peer : peers) {
            peer.latency().printLatency("  " + peer.name());
            lessRequest.printRatios("    ours against it, less the request", peer.latency());
            whole.printRatios("    ours against it, with the request", peer.latency());
        }
        if (!faults.isEmpty()) {
            throw new IllegalStateException(faults.size() + " faults, of which the first is that " + faults.get(0));
        }
    }

    private record Peer(String name, LuceneIndex index, Figures latency) {
        long search(String query) throws IOException {
            long start = System.nanoTime();
            LuceneIndex.Page page = index.search(query);
            latency.add((System.nanoTime() - start) / 1e6);
            return page.total();
        }
    }
}
