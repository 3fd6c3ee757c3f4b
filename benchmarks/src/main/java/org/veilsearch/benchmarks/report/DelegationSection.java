package org.veilsearch.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.veilsearch.benchmarks.DelegationBenchmark;
import org.veilsearch.benchmarks.PlainNtruBenchmark;
import org.veilsearch.benchmarks.PreBenchmark;
import org.veilsearch.benchmarks.PreCapsuleBenchmark;
import org.veilsearch.benchmarks.baseline.Delegation;
import org.veilsearch.benchmarks.group.Pairings;
import org.veilsearch.pre.PreParameters;
import org.veilsearch.pre.PrePrivateKey;

/** Our re-encryption against the five schemes of the paper's Table 7, and plain NTRU. */
final class DelegationSection implements Section {
    private static final List<String> METHODS = List.of("encrypt", "reEncrypt", "decrypt");
    private static final List<String> TITLES = List.of("Encrypt", "Re-encrypt", "Decrypt");
    private static final List<String> OBJECTS = List.of("public-key", "secret-key", "re-encryption-key", "ciphertext");
    private static final List<String> PLAIN_OBJECTS = List.of("public-key", "secret-key", "ciphertext");
    private static final String OURS = "pre/N1024";
    private static final PreParameters PAPER_SET = PreParameters.EES1171EP1_PRODUCT;
    private static final List<Double> PAPER_OWN = List.of(0.43, 1.15, 1.22);
    private static final Map<String, List<Double>> PAPER = Map.of(
            "aono", List.of(1.17, 20.5, 0.47),
            "bbs98", List.of(11.07, 11.48, 11.21),
            "weng", List.of(22.52, 22.29, 11.89),
            "ateniese", List.of(22.76, 83.52, 13.76),
            "libert-vergnaud", List.of(155.27, 386.93, 443.87));

    @Override
    public String name() {
        return "re-encryption";
    }

    @Override
    public void measure(Results results) {
        List<String> plain = List.of("bbs98", "weng", "aono");
        List<String> paired = Stream.of("ateniese/", "libert-vergnaud/")
                .flatMap(scheme -> Peers.providers(results.depth(), Pairings.JPBC_160).stream()
                        .map(scheme::concat))
                .toList();
        new Timing(results, PreBenchmark.class, "reEncrypt")
                .with("set", PreParameters.N1024)
                .thrice()
                .run();
        new Timing(results, DelegationBenchmark.class, "reEncrypt")
                .with("scheme", plain)
                .thrice()
                .run();
        new Timing(results, PreBenchmark.class, "encrypt|decrypt|keyGeneration|reEncryptionKey")
                .with("set", PreParameters.N1024)
                .run();
        new Timing(results, PreCapsuleBenchmark.class, ".*").run();
        new Timing(results, DelegationBenchmark.class, "encrypt|decrypt")
                .with("scheme", plain)
                .run();
        new Timing(results, DelegationBenchmark.class, "encrypt|reEncrypt|decrypt")
                .with("scheme", paired)
                .run();
        new Timing(results, PlainNtruBenchmark.class, "encrypt|decrypt").run();
        Stream.concat(plain.stream(), paired.stream())
                .forEach(scheme -> Peers.addSizes(
                        results, scheme, OBJECTS, Delegation.named(scheme).sizes()));
        Peers.addSizes(results, "plain-ntru", PLAIN_OBJECTS, new PlainNtruBenchmark().sizes());
        for (PreParameters set : List.of(PreParameters.N1024, PAPER_SET)) {
            PrePrivateKey key = PrePrivateKey.generate(set);
            Peers.addSizes(
                    results,
                    "pre/" + set,
                    OBJECTS,
                    List.of(
                            key.publicKey().encode().length,
                            key.encode().length(),
                            key.reEncryptionKeyTo(PrePrivateKey.generate(set))
                                    .encode()
                                    .length(),
                            key.publicKey().encapsulate().capsule().encode().length));
        }
    }

    @Override
    public List<Target> targets(Results results) {
        String peer = Peers.best(peers(results), scheme -> theirs(results, "reEncrypt", scheme));
        return List.of(new Target(
                "Re-encryption",
                Peers.name(peer) + ", the fastest",
                ours(results, "reEncrypt"),
                theirs(results, "reEncrypt", peer),
                10,
                "10"));
    }

    @Override
    public void write(Results results, Page page) {
        page.text("""
                ## Re-encryption

                Ours is the default set, `N1024`. On both sides randomness is drawn within the time, and nothing is encoded. The
                paper's own times are for its 1171 set in product form, and leave out the randomness. Decryption is after one hop.
                """);
        page.table("Operation", "Ours", "Peer", "Time", "Ratio", "The paper: its own, the peer, ratio");
        Chart chart = Chart.dots("Re-encryption");
        for (int i = 0; i < METHODS.size(); i++) {
            String method = METHODS.get(i);
            Amount ours = ours(results, method);
            chart.add(TITLES.get(i), "Ours", ours);
            for (String peer : peers(results)) {
                Amount theirs = theirs(results, method, peer);
                double paper =
                        requireNonNull(PAPER.get(peer.replaceAll("/.*", ""))).get(i);
                chart.add(TITLES.get(i), Peers.name(peer), theirs);
                page.row(
                        TITLES.get(i),
                        Cells.time(ours),
                        Peers.name(peer),
                        Cells.time(theirs),
                        Cells.ratio(ours, theirs),
                        Cells.milliseconds(PAPER_OWN.get(i)) + ", " + Cells.milliseconds(paper) + ", "
                                + Cells.number(paper / PAPER_OWN.get(i)));
            }
            if (!method.equals("reEncrypt")) {
                Amount plain = results.get("PlainNtru." + method);
                chart.add(TITLES.get(i), "Plain NTRU", plain);
                page.row(
                        TITLES.get(i),
                        Cells.time(ours),
                        "Plain NTRU, `net.sf.ntru`",
                        Cells.time(plain),
                        Cells.ratio(ours, plain),
                        Cells.NONE);
            }
        }
        page.chart("re-encryption", chart);
        page.text(
                """
                Our key pair takes %s, and a re-encryption key %s. A capsule, which is what the product stores, takes %s to make,
                %s to open, and %s to re-encrypt, or %s from bytes to bytes.
                """,
                Cells.time(ours(results, "keyGeneration")),
                Cells.time(ours(results, "reEncryptionKey")),
                Cells.time(results.get("PreCapsule.encapsulate")),
                Cells.time(results.get("PreCapsule.open")),
                Cells.time(results.get("PreCapsule.reEncrypt")),
                Cells.time(results.get("PreCapsule.reEncryptFromBytesToBytes")));
        writeSizes(results, page);
    }

    private static void writeSizes(Results results, Page page) {
        page.table("Sizes", "Public key", "Secret key", "Re-encryption key", "Ciphertext", "Security");
        page.row("Ours", Peers.sizes(results, OURS, OURS, OBJECTS), "189 bits of core-SVP; post-quantum");
        page.row(
                "`" + PAPER_SET + "`",
                Peers.sizes(results, "pre/" + PAPER_SET, "pre/" + PAPER_SET, OBJECTS),
                "At most 270 bits of core-SVP");
        peers(results)
                .forEach(peer ->
                        page.row(Peers.name(peer), Peers.sizes(results, OURS, peer, OBJECTS), Peers.security(peer)));
        List<String> plain = Peers.sizes(results, OURS, "plain-ntru", PLAIN_OBJECTS);
        page.row("Plain NTRU", plain.subList(0, 2), Cells.NONE, plain.get(2), "At most 270 bits of core-SVP");
        page.row("The paper's NTRUReEncrypt", "1.57 KiB", "1.57 KiB", "1.57 KiB", "1.57 KiB", "Claims 256 bits");
        page.row("The paper's Aono et al.", "60 KiB", "60 KiB", "2,520 KiB", "0.66 KiB", "Quotes 143 bits");
        page.text("""
                The schemes do not promise the same. Ours is bidirectional, and its bits count against outsiders alone: a delegatee
                can work out the delegator's key. Ateniese's, Libert and Vergnaud's and Aono's are unidirectional, and Weng's and
                Libert and Vergnaud's check their ciphertexts.
                """);
    }

    private static List<String> peers(Results results) {
        return results.values("scheme", "Delegation.reEncrypt");
    }

    private static Amount ours(Results results, String method) {
        return results.get("Pre." + method, "set=N1024");
    }

    private static Amount theirs(Results results, String method, String scheme) {
        return results.get("Delegation." + method, "scheme=" + scheme);
    }
}
