package org.veilsearch.sdk.internal.segment;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.sdk.internal.state.MemoryBudget;
import org.veilsearch.search.Postings;

/** Seals, uploads, fetches and opens the objects of a collection's segments. */
final class SegmentStore {
    private static final SealedFormat LISTS = new SealedFormat("SLST", "segment's lists", 4096);

    private final Access access;
    private final SegmentScheme scheme;
    private final int localBytes;
    private final MemoryBudget.Kept<Map<String, SegmentTable>> kept;

    SegmentStore(Access access, SegmentScheme scheme, int localBytes) {
        this.access = access;
        this.scheme = scheme;
        this.localBytes = localBytes;
        this.kept = access.local()
                .budget()
                .keep(tables ->
                        tables.values().stream().mapToLong(SegmentTable::bytes).sum());
    }

    SegmentScheme scheme() {
        return scheme;
    }

    /** Uploads a segment under fresh keys. It counts for nothing until a commit names it. */
    Written write(SegmentBuilder builder, String lease) {
        SegmentBuilder.Shuffled content = builder.shuffle();
        String id = Ids.random();
        SecretBytes key = SecretBytes.random(Primitives.KEY_BYTES);
        byte[] table = sealIfLocal(content, id, key);
        Segment.Remote remote = null;
        if (table == null) {
            SegmentScheme.Encrypted encrypted = scheme.encrypt(Postings.of(content.lists()));
            remote = uploadRemote(content, encrypted, key, lease);
            table = SegmentTable.FORMAT.seal(key, context(id), out -> {
                SegmentTable.writeDocuments(out, content.documents());
                Dictionary.write(out, content.lists(), scheme.checkBytes(), encrypted.check());
                out.flag(false);
            });
        }
        access.api().putSegmentObject(id, lease, Body.binary(table));
        access.local().store(id, table);
        Segment segment = new Segment(id, key, content.documents().size(), builder.weight(), new BitSet(), remote);
        return new Written(segment, openTable(segment, table));
    }

    SegmentTable table(Segment segment) {
        SegmentTable table = tables().get(segment.id());
        if (table == null) {
            table = orReindex(() -> access.local()
                    .cached(
                            segment.id(),
                            () -> access.api().segmentObject(segment.id()),
                            bytes -> openTable(segment, bytes)));
            remember(new Written(segment, table));
        }
        return table;
    }

    /** The service's copy, whatever the cache has. */
    SegmentTable fetchTable(Segment segment) {
        return orReindex(() -> openTable(segment, access.api().segmentObject(segment.id())));
    }

    PlainLists lists(Segment segment, SegmentTable table) {
        Segment.Remote remote = segment.remote();
        if (remote == null) {
            return requireNonNull(table.lists());
        }
        return orReindex(() -> openLists(segment, table, access.api().segmentObject(remote.lists())));
    }

    /** Whether this search of a segment needs no service. Without a cache, fetching lists again would show a rare term. */
    boolean searchesHere(Segment segment, List<Lookup> lookups) {
        return segment.remote() == null
                || (localBytes > 0
                        && scheme.keepsCommonLists()
                        && access.local().hasCache()
                        && table(segment).common().takes(lookups, () -> cachedLists(segment)));
    }

    Function<Lookup, Lookup.Answer> answersHere(Segment segment, List<Lookup> lookups) {
        SegmentTable table = table(segment);
        PlainLists local = table.lists();
        Function<String, BitSet> documents =
                local != null ? local::of : table.common().documents(lookups, () -> cachedLists(segment));
        return lookup -> lookup.answer(documents);
    }

    /** Keeps the table of a live segment. */
    void remember(Written written) {
        tables().put(written.segment.id(), written.table);
        // Has the budget weigh them again.
        tables();
    }

    private Map<String, SegmentTable> tables() {
        return kept.get(ConcurrentHashMap::new);
    }

    void keepOnly(Manifest manifest) {
        Set<String> ids = manifest.segments().stream()
                .flatMap(segment -> segment.objects().stream())
                .collect(Collectors.toSet());
        tables().keySet().retainAll(ids);
        access.local().keepOnly(ids);
    }

    private byte @Nullable [] sealIfLocal(SegmentBuilder.Shuffled content, String id, SecretBytes key) {
        if (content.lists().values().stream().mapToLong(list -> list.length).sum() * Character.BYTES >= localBytes) {
            return null;
        }
        byte[] sealed = SegmentTable.FORMAT.seal(key, context(id), out -> {
            SegmentTable.writeDocuments(out, content.documents());
            Dictionary.write(out, content.lists(), 0, (term, documents) -> new byte[0]);
            PlainLists.write(out.flag(true), content.lists());
        });
        return sealed.length <= localBytes ? sealed : null;
    }

    private Segment.Remote uploadRemote(
            SegmentBuilder.Shuffled content, SegmentScheme.Encrypted encrypted, SecretBytes key, String lease) {
        String index = Ids.random();
        MessageDigest digest = Primitives.sha256();
        access.api()
                .putSegmentObject(index, lease, Body.binary(encrypted.index().length(), out -> {
                    digest.reset();
                    OutputStream buffered = new BufferedOutputStream(new DigestOutputStream(out, digest), 1 << 16);
                    encrypted.index().writeTo(buffered);
                    buffered.flush();
                }));
        String lists = Ids.random();
        access.api()
                .putSegmentObject(
                        lists,
                        lease,
                        Body.binary(LISTS.seal(key, context(lists), out -> PlainLists.write(out, content.lists()))));
        return new Segment.Remote(index, lists, encrypted.key(), digest.digest());
    }

    private PlainLists cachedLists(Segment segment) {
        String id = requireNonNull(segment.remote()).lists();
        SegmentTable table = table(segment);
        return orReindex(() -> access.local()
                .cached(id, () -> access.api().segmentObject(id), bytes -> openLists(segment, table, bytes)));
    }

    private PlainLists openLists(Segment segment, SegmentTable table, byte[] sealed) {
        return LISTS.open(
                segment.key(),
                context(requireNonNull(segment.remote()).lists()),
                sealed,
                in -> PlainLists.read(in, table.dictionary(), table.size()));
    }

    private SegmentTable openTable(Segment segment, byte[] sealed) {
        return SegmentTable.FORMAT.open(
                segment.key(), context(segment.id()), sealed, in -> new SegmentTable(in, segment));
    }

    /** Adds the way out that damage to any of a segment's objects has. */
    <T> T orReindex(Supplier<T> work) {
        try {
            return work.get();
        } catch (DamagedDataException e) {
            throw new DamagedDataException(
                    e.getMessage() + ", or reindex '" + access.profile().name() + "'");
        }
    }

    private String context(String objectId) {
        return access.profile().id() + "/" + objectId;
    }

    record Written(Segment segment, SegmentTable table) {}
}
