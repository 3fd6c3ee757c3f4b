package org.veilsearch.sdk.internal.segment;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Offline;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.fuzz.Scratch;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.compact.CompactKind;
import org.veilsearch.sdk.internal.document.DocumentParsers;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.KeyWrap;
import org.veilsearch.sdk.internal.keys.OwnerKeyWrap;
import org.veilsearch.sdk.internal.keys.Profile;
import org.veilsearch.sdk.internal.state.LocalState;
import org.veilsearch.sdk.internal.state.Mark;

/** Manifests and segments, as the recipient of a grant reads them: their owner may be hostile. */
public final class SegmentParsers {
    private static final String ID = Forgery.ID;
    private static final SecretBytes KEY = Forgery.KEY;
    private static final Epoch.Id EPOCH = new Epoch.Id(1, ID);
    private static final List<Summary> DOCUMENTS =
            List.of(DocumentParsers.SUMMARY, DocumentParsers.SUMMARY.withProblem("locked"));
    private static final Segment SEGMENT = new Segment(ID, KEY, DOCUMENTS.size(), 50, new BitSet(), null);
    private static final SortedMap<String, int[]> LISTS =
            new TreeMap<>(Map.of("gas", new int[] {0, 1}, "gß", new int[] {0}, "東", new int[] {1}));

    private final CollectionKeys owner = Offline.keys(Scheme.COMPACT);
    private final Access access = new Recipient(
            owner.profile(), Offline.state(Scratch.create().folder()).of(ID));
    private final byte[] table = table(out -> SegmentTable.writeDocuments(out, DOCUMENTS));

    private SegmentParsers() {}

    public static List<Parser> all() {
        return new SegmentParsers().parsers();
    }

    private List<Parser> parsers() {
        Encoder content = Ids.write(new Encoder().i64(2), ID)
                .list(List.of(ID), Ids::write)
                .list(List.of(SEGMENT), (out, each) -> each.writeTo(out));
        byte[] row = DocumentParsers.SUMMARY
                .writeTo(Ids.write(Forgery.format("SROW").encoder(), ID))
                .finish();
        Encoder lists = new Encoder();
        PlainLists.write(lists, LISTS);
        SegmentTable opened = open(SEGMENT, table);
        return List.of(
                Parser.of("MANI", this::openManifest, manifestOf(content.finish())),
                Parser.of("MANC", fields -> openManifest(manifestOf(fields)), content.finish()),
                Parser.of("STAB", fields -> open(SEGMENT, fields), table),
                Parser.ofObject(
                        bytes -> open(SEGMENT, table(out -> out.list(List.of(row, bytes), Encoder::bytes))), row),
                Parser.of(
                        "SLST",
                        fields -> use(
                                SEGMENT,
                                opened,
                                Forgery.format("SLST")
                                        .decode(
                                                Forgery.plain("SLST", fields),
                                                in -> PlainLists.read(in, opened.dictionary(), opened.size()))),
                        lists.finish()));
    }

    private static byte[] table(Consumer<Encoder> documents) {
        Encoder out = new Encoder();
        documents.accept(out);
        Dictionary.write(out, LISTS, 0, (term, list) -> new byte[0]);
        PlainLists.write(out.flag(true), LISTS);
        return out.finish();
    }

    private byte[] manifestOf(byte[] content) {
        return EPOCH.writeTo(new Encoder())
                .bytes(Forgery.sealed("MANC", 1024, KEY, owner.profile().id(), content))
                .finish();
    }

    private void openManifest(byte[] fields) {
        Manifest manifest =
                Manifest.open(new Messages.ManifestState(2, Forgery.signed("MANI", owner, fields), ID), access);
        manifest.follows(new Mark(1, ID));
        manifest.segments().forEach(segment -> open(segment, table));
    }

    /** Hands the table to the store through its cache. */
    private SegmentTable open(Segment segment, byte[] fields) {
        access.local()
                .store(
                        segment.id(),
                        Forgery.sealed(
                                "STAB", 4096, segment.key(), owner.profile().id() + "/" + segment.id(), fields));
        try {
            SegmentStore store = new SegmentStore(access, new CompactKind(), 0);
            SegmentTable opened = store.table(segment);
            use(segment, opened, store.lists(segment, opened));
            return opened;
        } finally {
            access.local().keepOnly(Set.of());
        }
    }

    private static void use(Segment segment, SegmentTable table, PlainLists lists) {
        new View(List.of(segment), each -> table).documents().forEach(document -> table.withName(document.name()));
        table.dictionary().startingWith("").forEach(term -> {
            Parser.check(table.dictionary().indexOf(term) >= 0, "a listed term cannot be found");
            table.dictionary().check(term);
            lists.of(term).stream().forEach(table::date);
        });
        SegmentBuilder merged = new SegmentBuilder();
        merged.addAll(table, lists, segment.live());
        merged.shuffle();
    }

    private record Recipient(Profile profile, LocalState.OfCollection local) implements Access {
        @Override
        public CollectionApi api() {
            throw new VeilsearchException("There is no service");
        }

        @Override
        public SecretBytes schemeKey() {
            return Offline.schemeKey(profile.scheme());
        }

        @Override
        public KeyWrap.Opener opener() {
            return new OwnerKeyWrap(KEY);
        }

        @Override
        public SecretBytes searchKey(Epoch.Id epoch) {
            return KEY;
        }

        @Override
        public boolean isOwner() {
            return false;
        }

        @Override
        public OwnerAccess owner() {
            throw new VeilsearchException("A recipient only reads");
        }
    }
}
