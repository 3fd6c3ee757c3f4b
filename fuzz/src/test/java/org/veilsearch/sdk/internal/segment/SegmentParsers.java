package org.veilsearch.sdk.internal.segment;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Offline;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.add.AddCall;
import org.veilsearch.sdk.internal.add.Arrival;
import org.veilsearch.sdk.internal.add.ArrivalCodec;
import org.veilsearch.sdk.internal.compact.LuceneFormat;
import org.veilsearch.sdk.internal.document.DocumentParsers;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.Offer;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.hxt.ListFormat;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.language.Language;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.sdk.internal.state.Mark;

/** Manifests and segments, as the recipient of a grant reads them: their owner may be hostile. */
public final class SegmentParsers {
    private static final String ID = Forgery.ID;
    private static final SecretBytes KEY = Forgery.KEY;
    private static final Epoch.Id EPOCH = new Epoch.Id(1, ID);
    private static final List<Summary> DOCUMENTS =
            List.of(DocumentParsers.SUMMARY, DocumentParsers.SUMMARY.withProblem("locked"));

    private final CollectionKeys owner = Offline.keys(Scheme.HXT);
    private final ForgedSegments segments = new ForgedSegments(owner.profile());
    private final SegmentFormat lists = new ListFormat(segments, Integer.MAX_VALUE);

    private final SegmentFormat lucene = new LuceneFormat(segments, Language.ENGLISH);

    private SegmentParsers() {}

    public static List<Parser> all() {
        SegmentParsers parsers = new SegmentParsers();
        return Stream.of(parsers.manifests(), parsers.paged(), parsers.firstFormat(), parsers.staged())
                .flatMap(List::stream)
                .toList();
    }

    private List<Parser> manifests() {
        Segment segment = segments.write(lists, DOCUMENTS);
        Supplier<Encoder> start = () -> Ids.write(new Encoder().i64(2), ID)
                .list(List.of(ID), Ids::write)
                .i32(1);
        Encoder second = start.get();
        segment.writeTo(second);
        Encoder first =
                Ids.write(start.get(), ID).secret(KEY).i32(2).i64(50).u8(1).flag(true);
        Ids.write(Ids.write(first, ID), ID).bytes(new byte[42]).bytes(new byte[32]);
        return List.of(
                Parser.of("MANI", this::openManifest, manifestOf(2, second.finish())),
                Parser.anyOf(List.of(
                        Parser.of("MANC", fields -> openManifest(manifestOf(1, fields)), first.finish()),
                        Parser.of("MANC", fields -> openManifest(manifestOf(2, fields)), second.finish()))));
    }

    private List<Parser> staged() {
        AddCall call = new AddCall(List.of(), KEY, AddOptions.defaults());
        Summary summary = DocumentParsers.SUMMARY;
        Offer offer = new Offer(DocumentRecord.of(summary), Offer.KnownBy.SOURCE, true, Map.of("tag", List.of("a")));
        Encoder fields = new Encoder()
                .list(
                        List.<Arrival>of(
                                new Arrival.Failed(call, "a", "it is locked"),
                                new Arrival.Copy(call, offer, summary.documentId()),
                                new Arrival.Amending(call, offer, "gas", summary),
                                new Arrival.Indexed(call, offer, summary, null)),
                        ArrivalCodec::write)
                .list(List.of(segments.write(lists, List.of(summary))), (out, segment) -> {
                    segment.writeTo(out);
                    Ids.write(out, ID);
                });
        return List.of(Parser.of(
                "STGD",
                bytes -> Forgery.format("STGD").decodeFields(bytes, in -> StagedParcel.read(in, call, null)),
                fields.finish()));
    }

    private List<Parser> paged() {
        Segment segment = segments.write(lists, DOCUMENTS);
        Segment own = segments.write(lists, DOCUMENTS);
        byte[] terms = segments.content(segment, 1);
        Segment compact = segments.write(lucene, DOCUMENTS);
        byte[] index = segments.content(compact, 1);
        // Only the list of files is ours to parse. Lucene's own files follow it unchanged.
        int files = Format.HEADER_BYTES
                + Integer.BYTES
                + ByteBuffer.wrap(index).order(ByteOrder.LITTLE_ENDIAN).getInt(Format.HEADER_BYTES);
        int split = new String(terms, ISO_8859_1).indexOf("LIST");
        return List.of(
                Parser.ofObject(
                        bytes -> segments.use(
                                lucene,
                                segments.withContent(
                                        compact,
                                        1,
                                        new Encoder()
                                                .raw(bytes)
                                                .raw(Arrays.copyOfRange(index, files, index.length))
                                                .finish())),
                        Arrays.copyOf(index, files)),
                Parser.ofObject(
                        bytes -> segments.use(lists, segments.withSealed(own, 0, bytes)),
                        segments.objects.get(own.id())),
                Parser.ofObject(
                        bytes -> segments.use(lists, segments.withContent(segment, 0, bytes)),
                        segments.content(segment, 0)),
                Parser.ofObject(bytes -> segments.use(lists, segments.withContent(segment, 1, bytes)), terms),
                Parser.ofObject(
                        bytes -> segments.use(
                                lists,
                                segments.withContent(
                                        segment,
                                        1,
                                        new Encoder()
                                                .raw(Arrays.copyOf(terms, split))
                                                .raw(bytes)
                                                .finish())),
                        Arrays.copyOfRange(terms, split, terms.length)));
    }

    /** The terms are gas, gß and 東, with two documents, the first and the second. */
    private List<Parser> firstFormat() {
        byte[] row = DocumentParsers.SUMMARY
                .writeHead(Ids.write(Forgery.format("SROW").encoder(), ID))
                .finish();
        byte[] dictionary = new Encoder()
                .u8(0)
                .i32(3)
                .bytes(HexFormat.of().parseHex("00036761730002" + "000367c39f0001" + "0003e69db10001"))
                .finish();
        byte[] numbers = {0, 0, 0, 1, 0, 0, 0, 1};
        Function<byte[], Encoder> table = second ->
                new Encoder().list(List.of(row, second), Encoder::bytes).raw(dictionary);
        return List.of(
                Parser.of(
                        "STAB",
                        fields -> useFirst(fields, null),
                        table.apply(row).flag(true).raw(numbers).finish()),
                Parser.ofObject(
                        bytes -> useFirst(
                                table.apply(bytes).flag(true).raw(numbers).finish(), null),
                        row),
                Parser.of(
                        "SLST", fields -> useFirst(table.apply(row).flag(false).finish(), fields), numbers));
    }

    private void useFirst(byte[] table, byte[] remoteLists) {
        List<StoredObject> objects = new ArrayList<>(List.of(sealedWhole("STAB", table)));
        if (remoteLists != null) {
            objects.add(sealedWhole("SLST", remoteLists));
        }
        segments.use(
                lists,
                new Segment(
                        FirstFormat.NAME,
                        objects,
                        KEY,
                        remoteLists == null ? SecretBytes.random(0) : KEY,
                        DOCUMENTS.size(),
                        50,
                        new BitSet(),
                        Instant.EPOCH));
    }

    private StoredObject sealedWhole(String kind, byte[] fields) {
        ObjectId id = ObjectId.random();
        return segments.store(
                id, Forgery.sealed(kind, 4096, KEY, owner.profile().id() + "/" + id, fields));
    }

    private byte[] manifestOf(int version, byte[] content) {
        return EPOCH.writeTo(new Encoder())
                .bytes(new SealedFormat(new Format("MANC", version, "forgery"), 1024)
                        .seal(KEY, owner.profile().id().hex(), out -> out.raw(content)))
                .finish();
    }

    /** The objects of a manifest of version 1 are not there, so only its entries are read. */
    private void openManifest(byte[] fields) {
        Manifest manifest =
                Manifest.open(new Messages.ManifestState(2, Forgery.signed("MANI", owner, fields), ID), segments);
        manifest.follows(new Mark(1, ID));
        manifest.segments().stream()
                .filter(segment -> !segment.format().equals(FirstFormat.NAME))
                .forEach(segment -> segments.use(lists, segment));
    }
}
