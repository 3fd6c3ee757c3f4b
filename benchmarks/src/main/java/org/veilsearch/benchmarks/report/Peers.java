package org.veilsearch.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.veilsearch.benchmarks.group.Pairings;

/** What the page calls the peers, and the security that is commonly quoted for their groups. */
final class Peers {
    private static final Map<String, String> NAMES = Map.ofEntries(
            Map.entry("bco", "BCO"),
            Map.entry("zhang-imai", "Zhang-Imai"),
            Map.entry("hve", "Iovino-Persiano"),
            Map.entry("plain-ntru", "Plain NTRU"),
            Map.entry("bbs98", "BBS98"),
            Map.entry("weng", "Weng et al."),
            Map.entry("aono", "Aono et al."),
            Map.entry("ateniese", "Ateniese et al."),
            Map.entry("libert-vergnaud", "Libert-Vergnaud"),
            Map.entry(Pairings.BLST, "blst"),
            Map.entry(Pairings.BOUNCY_CASTLE, "Bouncy Castle"),
            Map.entry(Pairings.JPBC_160, "jPBC 160/512"),
            Map.entry(Pairings.JPBC_256, "jPBC 256/1536"));

    private Peers() {}

    /** Of a scheme, a provider, or both as in {@code bco/blst}. */
    static String name(String code) {
        return Arrays.stream(code.split("/"))
                .map(part -> requireNonNull(NAMES.get(part), part))
                .collect(Collectors.joining(" on "));
    }

    /** The code without its provider. */
    static String scheme(String code) {
        return code.replaceFirst("/.*", "");
    }

    static String security(String code) {
        return switch (code.substring(code.indexOf('/') + 1)) {
            case Pairings.BLST, Pairings.BOUNCY_CASTLE -> "About 120 bits; not post-quantum";
            case Pairings.JPBC_160 -> "80 bits; not post-quantum";
            case "aono" -> "Not estimated; the paper quotes 143 bits";
            default -> "128 bits; not post-quantum";
        };
    }

    /** A smoke run takes the first alone. */
    static List<String> providers(Depth depth, String... leftOut) {
        return Pairings.available().stream()
                .filter(provider -> !List.of(leftOut).contains(provider))
                .limit(depth == Depth.SMOKE ? 1 : Long.MAX_VALUE)
                .toList();
    }

    /** The one with the least cost. */
    static String best(List<String> candidates, Function<String, Amount> cost) {
        return Collections.min(
                candidates, Comparator.comparingDouble(each -> cost.apply(each).value()));
    }

    /** Records the sizes of one scheme's objects, which the names list in the same order. */
    static void addSizes(Results results, String scheme, List<String> objects, List<Integer> bytes) {
        for (int i = 0; i < objects.size(); i++) {
            results.add("size", Amount.exactly(bytes.get(i)), "scheme=" + scheme, "object=" + objects.get(i));
        }
    }

    /** For each object, its size in our scheme against the least among the peers with these codes. */
    static List<Standing> sizeStandings(Results results, String ours, List<String> codes, List<String> objects) {
        return objects.stream()
                .map(object -> {
                    Function<String, Amount> size =
                            scheme -> results.get("size", "scheme=" + scheme, "object=" + object);
                    String peer = best(codes, size);
                    return Standing.ofSize(
                            "Size of a " + object.replace("-key", " key"),
                            size.apply(ours).value(),
                            name(peer),
                            size.apply(peer).value());
                })
                .toList();
    }

    /** The cells of a scheme's sizes, with each one that beats ours pointed out. */
    static List<String> sizes(Results results, String ours, String scheme, List<String> objects) {
        return objects.stream()
                .map(object -> Cells.bytesAgainst(
                        results.value("size", "scheme=" + ours, "object=" + object),
                        results.value("size", "scheme=" + scheme, "object=" + object)))
                .toList();
    }
}
