package org.veilsearch.benchmarks.conjunctive;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.veilsearch.benchmarks.check.Check;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.curve.P256;
import org.veilsearch.search.FalseMatchRate;
import org.veilsearch.search.HxtIndex;
import org.veilsearch.search.HxtKey;
import org.veilsearch.search.Postings;
import org.veilsearch.search.Search;
import org.veilsearch.search.Setup;

/**
 * One side of {@link HxtComparison}, in a process of its own. For each task on its input it works for a moment, and
 * prints the nanoseconds for one unit. With the argument {@code release-1} it uses only what that release has.
 */
public final class HxtWorker {
    private static final long WARM_UP_NANOS = 1_000_000_000;
    private static final long SAMPLE_NANOS = 150_000_000;
    private static final int CANDIDATES = 1000;
    private static final int FIXED_BATCH = 4096;
    private static final int VARIABLE_BATCH = 1024;

    private HxtWorker() {}

    public static void main(String[] arguments) throws IOException {
        boolean isRelease1 = List.of(arguments).contains("release-1");
        Map<String, IntSupplier> tasks = new HashMap<>();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String name; (name = input.readLine()) != null; ) {
            IntSupplier task = tasks.computeIfAbsent(name, each -> {
                IntSupplier fresh = prepare(each, isRelease1);
                nanosForEach(fresh, WARM_UP_NANOS);
                return fresh;
            });
            System.out.println(nanosForEach(task, SAMPLE_NANOS));
        }
    }

    private static double nanosForEach(IntSupplier task, long duration) {
        long start = System.nanoTime();
        long units = 0;
        while (System.nanoTime() - start < duration) {
            units += task.getAsInt();
        }
        return (double) (System.nanoTime() - start) / units;
    }

    /** A task returns how many units it has done. */
    private static IntSupplier prepare(String name, boolean isRelease1) {
        Function<Postings, Setup<HxtKey>> atRateOfRelease1 = postings ->
                isRelease1 ? HxtKey.setup(postings) : HxtKey.setup(postings, FalseMatchRate.ONE_IN_A_MILLION);
        return switch (name) {
            case "fixed", "variable" -> Powers.task(name.equals("fixed"));
            case "build" -> build(atRateOfRelease1);
            case "build-default" -> build(postings -> HxtKey.setup(postings));
            case "paper", "checked" -> search(name.equals("checked"));
            default -> throw new IllegalArgumentException("There is no task " + name);
        };
    }

    /** The lists follow Zipf's law. As in mail, most have one document, and there are about eight pairs for each. */
    private static IntSupplier build(Function<Postings, Setup<HxtKey>> setUp) {
        Random random = new Random(1);
        Map<String, int[]> lists = new HashMap<>();
        for (int rank = 1; rank <= 2000; rank++) {
            lists.put(
                    "word" + rank,
                    random.ints(0, 2000).distinct().limit(2000 / rank).toArray());
        }
        int pairs = lists.values().stream().mapToInt(list -> list.length).sum();
        return () -> {
            try {
                setUp.apply(Postings.of(lists)).writeTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return pairs;
        };
    }

    /** Both sides, at each build's default rate of false matches. */
    private static IntSupplier search(boolean checked) {
        Workload w = Workload.of(4 * CANDIDATES, CANDIDATES / 2, 2);
        Setup<HxtKey> setup = HxtKey.setup(Postings.of(w.lists()));
        HxtIndex index = HxtIndex.wrap(setup.toBuffer());
        return () -> {
            Search<int[]> search = checked
                    ? setup.key().checkedSearch(w.rarest(), CANDIDATES, w.further())
                    : setup.key().search(w.rarest(), CANDIDATES, w.further());
            Check.that(Arrays.equals(search.run(index::answer), w.expected()), "a search gives the intersection");
            return CANDIDATES;
        };
    }

    /** A class of its own, which release 1 then never loads. */
    private static final class Powers {
        static IntSupplier task(boolean isFixed) {
            P256 curve = P256.inNative(Kernel.active()).orElseThrow();
            byte[] seeds = new byte[(isFixed ? FIXED_BATCH : VARIABLE_BATCH) * P256.SEED_BYTES];
            new Random(1).nextBytes(seeds);
            byte[] scalars = curve.reduce(seeds);
            byte[] points = curve.powersOfGenerator(scalars);
            return () -> (isFixed ? curve.powersOfGenerator(scalars) : curve.powers(points, scalars)).length
                    / P256.POINT_BYTES;
        }
    }
}
