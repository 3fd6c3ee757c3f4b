package org.veilsearch.fuzz;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.veilsearch.cli.internal.HomeParsers;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.fhe.CircuitParsers;
import org.veilsearch.fhe.ForgedEvaluationKeys;
import org.veilsearch.fhe.IntegerPrograms;
import org.veilsearch.gateway.internal.ParameterParsers;
import org.veilsearch.gateway.internal.TokenParsers;
import org.veilsearch.ingest.FileParsers;
import org.veilsearch.ingest.MboxParsers;
import org.veilsearch.ingest.WireParsers;
import org.veilsearch.sdk.internal.document.DocumentParsers;
import org.veilsearch.sdk.internal.document.InboxParsers;
import org.veilsearch.sdk.internal.http.ProxyParsers;
import org.veilsearch.sdk.internal.inbox.InboxCacheParsers;
import org.veilsearch.sdk.internal.peks.TrapdoorParsers;
import org.veilsearch.sdk.internal.query.ValueParsers;
import org.veilsearch.sdk.internal.ranked.ScoreParsers;
import org.veilsearch.sdk.internal.ranked.StateParsers;
import org.veilsearch.sdk.internal.segment.QueryParsers;
import org.veilsearch.sdk.internal.segment.SegmentParsers;
import org.veilsearch.sdk.internal.sharing.SharingParsers;
import org.veilsearch.service.internal.peks.PackIndexParsers;

/** What one run of the fuzzer works on: related parsers, among which the start of the input chooses. */
enum Target {
    MESSAGES(List.of(MessageParsers::all, PackIndexParsers::all)),
    FILES(List.of(HomeParsers::all, TokenParsers::all, StateParsers::all, InboxCacheParsers::all)),
    KEYRING(List.of(KeyringParsers::all)),
    KEYS(List.of(KeyParsers::all, InboxParsers::all, SharingParsers::all, TrapdoorParsers::all)),
    DOCUMENTS(List.of(DocumentParsers::all, ScoreParsers::all)),
    SEGMENTS(List.of(SegmentParsers::all)),
    QUERY(List.of(QueryParsers::all)),
    TEXTS(List.of(TextParsers::all, ValueParsers::all, ProxyParsers::all, ParameterParsers::all)),
    MBOX(List.of(MboxParsers::all)),
    INGEST(List.of(FileParsers::all, WireParsers::all)),
    CIRCUIT(List.of(CircuitParsers::all)),
    PEKS(List.of(PeksParsers::all, ManyWordParsers::tags, ManyWordParsers::wraps)),
    PRE(List.of(PreParsers::all)),
    CONJUNCTIVE(List.of(ConjunctiveParsers::all)),
    RANKED(List.of(RankedParsers::onLattices)),
    PIR(List.of(PirParsers::quick, PirPrograms::onKeptQueries)),
    PAILLIER(List.of(PirParsers::privateKey, PaillierPrograms::all)),
    FHE(List.of(FheParsers::small)),
    EVALUATION(List.of(GatePrograms::all, IntegerPrograms::all)),
    // Each input of these builds a large table or reads a large key, and would starve the quick parsers beside it.
    SLOW(List.of(
            PirParsers::slow,
            PirPrograms::onFreshQueries,
            RankedParsers::onPaillier,
            FheParsers::evaluationKey,
            ForgedEvaluationKeys::all));

    private static final Map<Target, Map<String, Parser>> BUILT = new HashMap<>();

    @SuppressWarnings("ImmutableEnumChecker") // A fixed list of static methods.
    private final List<Supplier<List<Parser>>> sources;

    Target(List<Supplier<List<Parser>>> sources) {
        this.sources = sources;
    }

    static Target named(String name) {
        return Arrays.stream(values())
                .filter(target -> target.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no target " + name + "; use one of " + Arrays.toString(values())));
    }

    /** By tag. Their keys and seeds are made at first use, so they follow the formats. */
    Map<String, Parser> parsers() {
        return BUILT.computeIfAbsent(
                this,
                unused -> sources.stream()
                        .flatMap(source -> source.get().stream())
                        .collect(Collectors.toMap(Parser::tag, parser -> parser)));
    }

    /** Gives the input to the parser that its tag names, and tells whether there is one. */
    boolean run(byte[] input, Tally tally) {
        Parser parser = input.length < Parser.TAG_BYTES
                ? null
                : parsers().get(new String(input, 0, Parser.TAG_BYTES, US_ASCII));
        if (parser == null) {
            tally.add("none", false, 0);
            return false;
        }
        long start = System.nanoTime();
        boolean accepted = true;
        try {
            parser.use().accept(Arrays.copyOfRange(input, Parser.TAG_BYTES, input.length));
        } catch (VeilsearchException refusal) {
            Parser.check(!refusal.getMessage().isBlank(), "a refusal gives no reason");
            accepted = false;
        }
        tally.add(parser.tag(), accepted, System.nanoTime() - start);
        return true;
    }
}
