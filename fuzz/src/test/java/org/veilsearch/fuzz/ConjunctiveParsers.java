package org.veilsearch.fuzz;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.search.CompactIndex;
import org.veilsearch.search.CompactKey;
import org.veilsearch.search.HxtIndex;
import org.veilsearch.search.HxtKey;
import org.veilsearch.search.OxtIndex;
import org.veilsearch.search.OxtKey;
import org.veilsearch.search.Postings;
import org.veilsearch.search.Search;
import org.veilsearch.search.Setup;
import org.veilsearch.search.ShveKey;
import org.veilsearch.search.ShveToken;
import org.veilsearch.search.ShveVector;
import org.veilsearch.search.TSet;
import org.veilsearch.search.TSetKey;

/** The keys, indexes, requests and answers of SHVE, the T-set, OXT, HXT and the compact index. */
final class ConjunctiveParsers {
    private static final int[] GAS = {1, 2};
    private static final Postings POSTINGS = Postings.of(Map.of("gas", GAS, "oil", new int[] {2, 3}));
    private static final List<String> FURTHER = List.of("oil");

    private ConjunctiveParsers() {}

    static List<Parser> all() {
        return Stream.of(parts(), oxt(), hxt(), compact()).flatMap(List::stream).toList();
    }

    private static List<Parser> parts() {
        int[] symbols = {1, 0, 1};
        Setup<ShveKey> shve = ShveKey.setup(symbols);
        ShveVector vector = ShveVector.wrap(shve.toBuffer());
        ShveToken token = shve.key().token(symbols);
        Setup<TSetKey> lists = TSetKey.setup(Map.of("gas", new byte[4]), 2);
        TSet set = TSet.wrap(lists.toBuffer());
        return List.of(
                Parser.ofSecret(
                        ShveKey::decode, ShveKey::encode, key -> vector.matches(key.token(symbols)), shve.key()),
                Parser.ofEncoding(ShveToken::decode, ShveToken::encode, vector::matches, token.encode()),
                index(shve, bytes -> ShveVector.wrap(bytes).matches(token)),
                Parser.ofSecret(TSetKey::decode, TSetKey::encode, key -> set.retrieve(key.tag("gas")), lists.key()),
                index(lists, bytes -> TSet.wrap(bytes).retrieve(lists.key().tag("gas"))));
    }

    private static List<Parser> oxt() {
        Setup<OxtKey> setup = OxtKey.setup(POSTINGS);
        OxtIndex index = OxtIndex.wrap(setup.toBuffer());
        Function<OxtKey, Search<?>> search = key -> key.search("gas", GAS.length, FURTHER);
        Supplier<Search<?>> start = () -> search.apply(setup.key());
        return List.of(
                Parser.ofSecret(
                        OxtKey::decode, OxtKey::encode, key -> search.apply(key).run(index::answer), setup.key()),
                index(setup, bytes -> start.get().run(OxtIndex.wrap(bytes)::answer)),
                request(start, index::answer, 0).tagged("oxrq"),
                answer(start, index::answer, 0));
    }

    private static List<Parser> hxt() {
        Setup<HxtKey> setup = HxtKey.setup(POSTINGS);
        HxtIndex index = HxtIndex.wrap(setup.toBuffer());
        Function<HxtKey, Search<?>> search = key -> key.search("gas", GAS.length, FURTHER);
        Supplier<Search<?>> start = () -> search.apply(setup.key());
        Supplier<Search<?>> checked = () -> setup.key().checkedSearch("gas", GAS.length, FURTHER);
        return List.of(
                request(checked, index::answer, 1),
                // Without a match the answer proves no fresh secret, so the seed passes.
                answer(() -> setup.key().checkedSearch("gas", GAS.length, List.of("ore")), index::answer, 1),
                Parser.ofSecret(
                        HxtKey::decode, HxtKey::encode, key -> search.apply(key).run(index::answer), setup.key()),
                index(
                        setup,
                        bytes -> List.of(start, checked)
                                .forEach(each -> each.get().run(HxtIndex.wrap(bytes)::answer))),
                request(start, index::answer, 0),
                answer(start, index::answer, 0),
                request(start, index::answer, 1),
                // The last answer of a longer search proves a fresh secret, so no seed could pass.
                answer(() -> setup.key().search("gas", GAS.length, List.of()), index::answer, 0)
                        .tagged("hxrs"));
    }

    private static List<Parser> compact() {
        Setup<CompactKey> setup = CompactKey.setup(POSTINGS);
        CompactIndex index = CompactIndex.wrap(setup.toBuffer());
        List<CompactKey.Lookup> lookups =
                List.of(new CompactKey.Lookup("gas", GAS.length, setup.key().listMac("gas", GAS), FURTHER));
        Supplier<Search<?>> start = () -> setup.key().search(lookups);
        return List.of(
                Parser.ofSecret(
                        CompactKey::decode,
                        CompactKey::encode,
                        key -> key.search(lookups).run(index::answer),
                        setup.key()),
                index(setup, bytes -> start.get().run(CompactIndex.wrap(bytes)::answer)),
                request(start, index::answer, 0),
                answer(start, index::answer, 0),
                request(start, index::answer, 1),
                answer(start, index::answer, 1));
    }

    private static Parser index(Setup<?> setup, Consumer<ByteBuffer> use) {
        return Parser.ofObject(
                bytes -> use.accept(ByteBuffer.wrap(bytes)), setup.toBuffer().array());
    }

    /** A hostile client's request of that round, from 0. */
    private static Parser request(Supplier<Search<?>> start, UnaryOperator<byte[]> server, int round) {
        return Parser.ofObject(
                bytes -> Parser.check(server.apply(bytes).length >= Format.HEADER_BYTES, "an answer has no header"),
                after(round, start, server).request());
    }

    /** A hostile server's answer in that round, after which the search goes on. */
    private static Parser answer(Supplier<Search<?>> start, UnaryOperator<byte[]> server, int round) {
        return Parser.ofObject(
                bytes -> {
                    Search<?> search = after(round, start, server);
                    search.accept(bytes);
                    search.run(server);
                },
                server.apply(after(round, start, server).request()));
    }

    private static Search<?> after(int rounds, Supplier<Search<?>> start, UnaryOperator<byte[]> server) {
        Search<?> search = start.get();
        for (int round = 0; round < rounds; round++) {
            search.accept(server.apply(search.request()));
        }
        return search;
    }
}
