package org.veilsearch.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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
    public String heading() {
        return "Re-encryption";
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
        Contest contest = contest(results, METHODS.indexOf("reEncrypt"));
        Contest.Entry peer = contest.fastest();
        return List.of(new Target("Re-encryption", Peers.name(peer.code()), contest.ours(), peer.time(), 10, "10"));
    }

    @Override
    public List<Contest> contests(Results results) {
        return IntStream.range(0, METHODS.size())
                .mapToObj(i -> contest(results, i))
                .toList();
    }

    @Override
    public List<Standing> standings(Results results) {
        return Stream.concat(
                        contests(results).stream().map(Contest::standing),
                        Peers.sizeStandings(results, OURS, leadingDelegations(results), OBJECTS).stream())
                .toList();
    }

    @Override
    public void write(Results results, Page page) {
        page.text("""
                In [proxy re-encryption](pre.md), a server turns a ciphertext for one user into a ciphertext for another, without
                being able to read it. Our scheme is NTRUReEncrypt on the default set, `N1024`.
                The peers are the five schemes that its paper compares with. Plain NTRU, from the library `net.sf.ntru`, cannot
                re-encrypt, and shows what encryption alone costs.

                On both sides a time includes drawing randomness, and leaves out encoding. Decryption is timed after one
                re-encryption. The paper's own times are for its set `EES1171EP1_PRODUCT`, and leave out the randomness.
                """);
        List<Contest> contests = contests(results);
        Contest.writeLeaders(contests, page);
        page.chart("re-encryption", Contest.chart("Re-encryption", contests));
        page.text(
                """
                Making our key pair takes %s, and making a re-encryption key takes %s. The product re-encrypts only **capsules**,
                each of which holds the key of one document. A capsule takes %s to make and %s to open. Re-encrypting one takes %s, or %s
                with decoding and encoding. The next table gives sizes.
                """,
                Cells.time(ours(results, "keyGeneration")),
                Cells.time(ours(results, "reEncryptionKey")),
                Cells.time(results.get("PreCapsule.encapsulate")),
                Cells.time(results.get("PreCapsule.open")),
                Cells.time(results.get("PreCapsule.reEncrypt")),
                Cells.time(results.get("PreCapsule.reEncryptFromBytesToBytes")));
        writeSizes(results, page);
    }

    @Override
    public void writePeerSizes(Results results, List<String> codes, Page page) {
        page.table("Scheme", "Public key", "Secret key", "Re-encryption key", "Ciphertext", "Security");
        page.row("Ours", Peers.sizes(results, OURS, OURS, OBJECTS), "189 bits of core-SVP; post-quantum");
        codes.forEach(
                peer -> page.row(Peers.name(peer), Peers.sizes(results, OURS, peer, OBJECTS), Peers.security(peer)));
    }

    private void writeSizes(Results results, Page page) {
        writePeerSizes(results, leadingDelegations(results), page);
        page.row(
                "`" + PAPER_SET + "`",
                Peers.sizes(results, "pre/" + PAPER_SET, "pre/" + PAPER_SET, OBJECTS),
                "At most 270 bits of core-SVP");
        List<String> plain = Peers.sizes(results, OURS, "plain-ntru", PLAIN_OBJECTS);
        page.row("Plain NTRU", plain.subList(0, 2), Cells.NONE, plain.get(2), "At most 270 bits of core-SVP");
        page.row("The paper's NTRUReEncrypt", "1.57 KiB", "1.57 KiB", "1.57 KiB", "1.57 KiB", "Claims 256 bits");
        page.row("The paper's Aono et al.", "60 KiB", "60 KiB", "2,520 KiB", "0.66 KiB", "Quotes 143 bits");
        page.text("""
                The schemes do not promise the same things. Our re-encryption key works in both directions, and our bits of
                security count only against outsiders: the user who receives a share can work out the sharer's key. The keys of
                Ateniese et al., Libert-Vergnaud and Aono et al. work in one direction. Weng et al. and Libert-Vergnaud also check
                that a ciphertext was not altered.
                """);
    }

    private static Contest contest(Results results, int operation) {
        String method = METHODS.get(operation);
        List<Contest.Entry> entries = new ArrayList<>();
        for (String peer : peers(results)) {
            double paper = requireNonNull(PAPER.get(Peers.scheme(peer))).get(operation);
            entries.add(new Contest.Entry(
                    peer, theirs(results, method, peer), false, Cells.paperTimes(PAPER_OWN.get(operation), paper)));
        }
        if (!method.equals("reEncrypt")) {
            entries.add(new Contest.Entry("plain-ntru", results.get("PlainNtru." + method), false, Cells.NONE));
        }
        return new Contest(TITLES.get(operation), ours(results, method), entries);
    }

    /** Plain NTRU is not among them, since it has no re-encryption key. */
    private List<String> leadingDelegations(Results results) {
        return Contest.leadingCodes(contests(results)).stream()
                .filter(peers(results)::contains)
                .toList();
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
