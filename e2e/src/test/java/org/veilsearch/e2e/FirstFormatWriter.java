package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.OwnerKeyWrap;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.testing.Rig;

/** Puts a full-text collection's documents into segments of format 1, by the manual's description of that format. */
final class FirstFormatWriter {
    private static final Analyser ANALYSER = Analyser.ofVersion(1);

    private final CollectionApi api;
    private final CollectionKeys keys;
    private final LeaseId lease = LeaseId.random();
    private final List<String> tables = new ArrayList<>();

    private FirstFormatWriter(Rig rig, DocumentCollection collection) {
        api = rig.api(collection);
        keys = CollectionKeys.open(
                rig.keyring.load(), collection.name(), api.details().sealedKeys());
    }

    /** Commits a manifest of version 1 in place of the newest. Each segment has a removed document too. */
    static void rewrite(Rig rig, DocumentCollection collection, int documentsPerSegment) {
        new FirstFormatWriter(rig, collection).commit(documentsPerSegment);
    }

    private void commit(int documentsPerSegment) {
        List<OpenDocument> documents = new ArrayList<>();
        new DocumentReader(api, keys.profile().id(), new OwnerKeyWrap(keys.wrappingKey()), true)
                .fetch(Rig.documentIds(api), true)
                .forEachRemaining(fetched -> documents.add(fetched.require()));
        List<byte[]> segments = IntStream.iterate(
                        0, from -> from < documents.size(), from -> from + documentsPerSegment)
                .mapToObj(from ->
                        segment(documents.subList(from, Math.min(documents.size(), from + documentsPerSegment))))
                .toList();
        Messages.ManifestState newest = api.manifest("");
        Epoch.Id epoch = Epoch.verify(
                        api.details().epoch(),
                        keys.profile().id(),
                        keys.profile().verifier())
                .id();
        String commit = Ids.random();
        byte[] content = new SealedFormat("MANC", "manifest", 1024)
                .seal(
                        keys.searchKey(epoch),
                        keys.profile().id().hex(),
                        out -> Ids.write(out.i64(newest.version() + 1), commit)
                                .list(
                                        Stream.of(newest.commit())
                                                .filter(Ids::isId)
                                                .toList(),
                                        Ids::write)
                                .list(segments, Encoder::raw));
        api.commit(new Messages.Commit(
                commit,
                lease.hex(),
                newest.version(),
                epoch.number(),
                keys.signer()
                        .sign(
                                new Format("MANI", 1, "manifest"),
                                out -> epoch.writeTo(out).bytes(content)),
                new Messages.ObjectIds(tables, List.of()),
                new Messages.ObjectIds(List.of(), List.of()),
                Messages.Succession.NONE));
    }

    /** Number 0 is removed. It is a twin of number 1, under an id that the service does not have. */
    private byte[] segment(List<OpenDocument> live) {
        List<OpenDocument> documents =
                Stream.concat(Stream.of(live.get(0)), live.stream()).toList();
        List<byte[]> rows = new ArrayList<>();
        SortedMap<String, List<Integer>> lists = new TreeMap<>();
        for (OpenDocument document : documents) {
            ANALYSER.terms(document.record().metadata(), document.text())
                    .forEach(term -> lists.computeIfAbsent(term, unused -> new ArrayList<>())
                            .add(rows.size()));
            String id = rows.isEmpty() ? Ids.random() : document.summary().id();
            rows.add(document.summary()
                    .writeHead(Ids.write(new Format("SROW", 1, "row").encoder(), id))
                    .finish());
        }
        Encoder dictionary = new Encoder();
        Encoder numbers = new Encoder();
        lists.forEach((term, list) -> {
            u16(u16(dictionary, term.getBytes(UTF_8).length).raw(term.getBytes(UTF_8)), list.size());
            list.forEach(number -> u16(numbers, number));
        });
        ObjectId id = ObjectId.random();
        SecretBytes key = SecretBytes.random(32);
        api.putSegmentObject(
                id,
                lease,
                Body.binary(new SealedFormat("STAB", "table", 4096)
                        .seal(
                                key,
                                keys.profile().id() + "/" + id,
                                out -> out.list(rows, Encoder::bytes)
                                        .u8(0)
                                        .i32(lists.size())
                                        .bytes(dictionary.finish())
                                        .flag(true)
                                        .raw(numbers.finish()))));
        tables.add(id.hex());
        return Ids.write(new Encoder(), id.hex())
                .secret(key)
                .i32(rows.size())
                .i64(numbers.size())
                .raw(Arrays.copyOf(new byte[] {1}, (rows.size() + 7) / 8))
                .flag(false)
                .finish();
    }

    private static Encoder u16(Encoder out, int value) {
        return out.u8(value >>> 8).u8(value);
    }
}
