package org.veilsearch.benchmarks.conjunctive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.veilsearch.search.CompactIndex;
import org.veilsearch.search.CompactKey;
import org.veilsearch.search.HxtIndex;
import org.veilsearch.search.HxtKey;
import org.veilsearch.search.OxtIndex;
import org.veilsearch.search.OxtKey;
import org.veilsearch.search.Postings;
import org.veilsearch.search.Search;
import org.veilsearch.search.Setup;

/**
 * An index of a workload, with both sides of its query.
 *
 * @param query takes what sees each message between the sides, and gives the documents in ascending order
 */
public record Engine(long indexBytes, Function<Consumer<byte[]>, int[]> query) {
    public static final List<String> NAMES = List.of("oxt", "hxt", "hxt-checked", "compact", "lucene");

    public static Engine build(String name, Workload workload) {
        return switch (name) {
            case "oxt" -> oxt(workload);
            case "hxt" -> hxt(workload, false);
            case "hxt-checked" -> hxt(workload, true);
            case "compact" -> compact(workload);
            case "lucene" -> PlainLucene.build(workload);
            default -> throw new IllegalArgumentException("Choose from " + NAMES + ", not " + name);
        };
    }

    public int[] search() {
        return query.apply(message -> {});
    }

    /** The bytes of one search, in both directions. */
    public int traffic() {
        List<byte[]> messages = new ArrayList<>();
        int[] unused = query.apply(messages::add);
        return messages.stream().mapToInt(message -> message.length).sum();
    }

    private static Engine oxt(Workload w) {
        Setup<OxtKey> setup = OxtKey.setup(Postings.of(w.lists()));
        OxtIndex index = OxtIndex.wrap(setup.toBuffer());
        return new Engine(
                setup.length(),
                wire -> setup.key()
                        .search(w.rarest(), w.candidates().length, w.further())
                        .run(over(wire, index::answer)));
    }

    private static Engine hxt(Workload w, boolean checked) {
        Setup<HxtKey> setup = HxtKey.setup(Postings.of(w.lists()));
        HxtIndex index = HxtIndex.wrap(setup.toBuffer());
        int count = w.candidates().length;
        return new Engine(setup.length(), wire -> {
            Search<int[]> search = checked
                    ? setup.key().checkedSearch(w.rarest(), count, w.further())
                    : setup.key().search(w.rarest(), count, w.further());
            return search.run(over(wire, index::answer));
        });
    }

    private static Engine compact(Workload w) {
        Setup<CompactKey> setup = CompactKey.setup(Postings.of(w.lists()));
        CompactIndex index = CompactIndex.wrap(setup.toBuffer());
        List<CompactKey.Lookup> lookup = List.of(new CompactKey.Lookup(
                w.rarest(), w.candidates().length, setup.key().listMac(w.rarest(), w.candidates()), w.further()));
        return new Engine(setup.length(), wire -> {
            CompactKey.Found found =
                    setup.key().search(lookup).run(over(wire, index::answer)).get(0);
            return found.withFurther().stream().reduce(Engine::intersection).orElseThrow();
        });
    }

    private static int[] intersection(int[] a, int[] b) {
        return Arrays.stream(a)
                .filter(document -> Arrays.binarySearch(b, document) >= 0)
                .toArray();
    }

    private static UnaryOperator<byte[]> over(Consumer<byte[]> wire, UnaryOperator<byte[]> server) {
        return request -> {
            byte[] answer = server.apply(request);
            wire.accept(request);
            wire.accept(answer);
            return answer;
        };
    }
}
