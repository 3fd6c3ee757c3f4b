package org.veilsearch.benchmarks.endtoend;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.StreamSupport;
import org.apache.commons.io.function.IOConsumer;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.PeksPrivateKey;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.search.internal.ranked.QueryKey;

/** Runs single comparisons of the two formats of inboxes, on 10,000 mails. */
public final class InboxScenarios {
    static final int MAILS = 10_000;

    private InboxScenarios() {}

    public static void main(String[] arguments) throws IOException {
        Map<String, IOConsumer<List<Document>>> parts = Map.of(
                "tags", TagComparison::run,
                "latency", PeksScenario::latency,
                "queries", PeksScenario::queries,
                "ranked", RankedScenarios::againstFirstFormat);
        if (arguments.length != 2 || !parts.containsKey(arguments[1])) {
            System.err.println(
                    "Give a folder of .mbox.gz files with 10,000 mails, and one of " + new TreeSet<>(parts.keySet()));
            System.exit(2);
        }
        System.out.printf(
                "Java %s, %d cores, kernel %s%n",
                Runtime.version(), Runtime.getRuntime().availableProcessors(), Kernel.active());
        try (Mails mails = new Mails(Path.of(arguments[0]))) {
            requireNonNull(parts.get(arguments[1])).accept(read(mails));
        }
    }

    static List<Document> read(Mails mails) throws IOException {
        return StreamSupport.stream(Mails.read(mails.first(MAILS)).spliterator(), false)
                .toList();
    }

    /** Fills a new inbox with its scheme's defaults or, given a number of keywords, one of the first format. */
    static DocumentCollection fill(Deployment deployment, Scheme scheme, int firstFormatKeywords, List<Document> mails)
            throws IOException {
        String name = scheme + (firstFormatKeywords > 0 ? "-1" : "-2");
        Keyring keyring = deployment.keyring();
        Veilsearch client = deployment.client(keyring).build();
        if (firstFormatKeywords > 0) {
            try (Connection service = deployment.connect()) {
                createFirstFormat(
                        service,
                        keyring.load(),
                        name,
                        CollectionOptions.of(scheme).withKeywords(firstFormatKeywords));
            }
        }
        DocumentCollection inbox = client.openOrCreate(name, CollectionOptions.of(scheme));
        long start = System.nanoTime();
        if (inbox.addAll(mails).count(AddOutcome.Status.ADDED) != mails.size()) {
            throw new IllegalStateException("Not every mail was added to " + name);
        }
        inbox.purge();
        Figures.print("add to " + name + ", and repack", "%.1f s", (System.nanoTime() - start) / 1e9);
        return inbox;
    }

    /** The SDK reads release 1's inboxes, and creates none. */
    private static void createFirstFormat(
            Connection service, SecretBytes master, String name, CollectionOptions options) {
        boolean peks = options.scheme() == Scheme.PEKS;
        PeksPrivateKey tagKey = PeksPrivateKey.generate(NtruParameters.N1024);
        QueryKey queryKey = QueryKey.generateLattice();
        byte[] schemeKey = SenderKey.generate(
                        options,
                        peks
                                ? tagKey.publicKey().encode()
                                : queryKey.newIndexKey().encode())
                .writeTo(new Format(peks ? "IPEK" : "IRNK", 1, "key set").encoder())
                .bytes((peks ? tagKey.encode() : queryKey.encode()).expose())
                .finish();
        CollectionKeys keys = CollectionKeys.generate(name, options.scheme(), SecretBytes.copyOf(schemeKey));
        new CollectionApi(service, name, null)
                .create(new Messages.NewCollection(
                        keys.profile().id().hex(),
                        options.scheme().toString(),
                        options.keywords(),
                        keys.seal(master),
                        keys.firstEpoch(true, false).sign(keys.signer()),
                        peks ? new byte[0] : queryKey.newServerKey(),
                        new byte[0]));
    }
}
