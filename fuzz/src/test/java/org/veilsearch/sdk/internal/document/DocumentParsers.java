package org.veilsearch.sdk.internal.document;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.query.QueryParser;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.sdk.internal.segment.QueryParsers;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.FieldValue;

/** The parts of a document, which in an inbox a stranger seals. */
public final class DocumentParsers {
    private static final String ID = Forgery.ID;
    public static final Summary SUMMARY = new Summary(
            new DocumentId(ID),
            "memo.txt",
            "Gas prices",
            Instant.EPOCH,
            3,
            "",
            ID,
            new Fingerprint(ID, ID),
            Map.of("matter", List.of("A-123")),
            new History(2, 3, 4, "05", List.of("matter")),
            null);

    private static final Envelope ENVELOPE = new Envelope(ID, Forgery.KEY);
    private static final Analyser ANALYSER = Analyser.ofVersion(Analyser.LATEST);
    private static final Condition QUERY = QueryParser.parse(
            "\"natural gas\" OR pri* OR from:ann OR to:\"bo example\" OR amount:>5 OR after:2001 OR 東京", ANALYSER);
    private static final DocumentRecord RECORD = new DocumentRecord(
            SUMMARY,
            new TreeMap<>(
                    Map.of("from", List.of("\"Ann, A.\" <ann@example.org>"), "to", List.of("bo@example.org (Bo)"))),
            List.of("gas matter:A-1"),
            List.of("gas"),
            new byte[0],
            ID);

    private DocumentParsers() {}

    public static List<Parser> all() {
        byte[] first = SUMMARY.writeHead(new Encoder())
                .i32(0)
                .flag(false)
                .i32(0)
                .i32(0)
                .i32(0)
                .finish();
        return List.of(
                Parser.of("DREC", fields -> use(openRecord(1, fields)), first),
                Parser.of("drec", DocumentParsers::openCurrentRecord, RECORD.encode()),
                Parser.of(
                        "DREV",
                        fields -> use(ENVELOPE.openRevision(sealed("DREV", 2, fields), "")
                                .record()),
                        Ids.write(new Encoder(), ID)
                                .flag(true)
                                .raw(RECORD.encode())
                                .finish()),
                Parser.of(
                        "DSRC",
                        DocumentParsers::openSource,
                        new Encoder().string("/cases/memo.txt").finish()),
                Parser.of(
                        "DTXT",
                        fields -> search(
                                RECORD, ENVELOPE.openText(Forgery.sealed("DTXT", 1024, Forgery.KEY, ID, fields))),
                        new Encoder()
                                .string("Natural gas, naïve ﬁne prices.\n東京都 🙂 don't 3.14")
                                .finish()),
                Parser.ofObject(bytes -> readOriginal(3, bytes), sealOriginal(3, new byte[3])),
                Parser.of(
                        "dorg",
                        DocumentParsers::readMisdescribed,
                        new Encoder().i64(3).raw(new byte[3]).finish()));
    }

    private static DocumentRecord openRecord(int version, byte[] fields) {
        return ENVELOPE.openBoundRecord(new DocumentId(ID), sealed("DREC", version, fields))
                .record();
    }

    private static void openCurrentRecord(byte[] fields) {
        DocumentRecord record = openRecord(2, fields);
        Parser.check(Arrays.equals(record.encode(), fields), "a second encoding was accepted");
        use(record);
    }

    private static void openSource(byte[] fields) {
        byte[] sealed = Forgery.sealed("DSRC", 32, Primitives.deriveKey(Forgery.KEY, "sources"), ID, fields);
        new Sources(Forgery.KEY)
                .open(SUMMARY.with(Map.of(), new History(1, 0, 0, HexFormat.of().formatHex(sealed), List.of())));
    }

    private static byte[] sealed(String kind, int version, byte[] fields) {
        return new SealedFormat(new Format(kind, version, "forgery"), 1024)
                .seal(Forgery.KEY, ID, out -> out.raw(fields));
    }

    private static void use(DocumentRecord record) {
        search(record, "gas");
        new Sources(Forgery.KEY).open(record.summary());
        record.fields().values().forEach(values -> values.forEach(FieldValue::of));
    }

    private static void search(DocumentRecord record, String text) {
        PlainText plain = new PlainText(ANALYSER, record.metadata(), text);
        QUERY.parts().forEach(part -> part.holds(plain::has));
        QueryParsers.highlight(plain.snippet(QUERY));
    }

    /** The input is the size that the record claims, and the original. */
    private static void readMisdescribed(byte[] input) {
        Forgery.format("DORG").decode(Forgery.plain("DORG", input), in -> {
            long claimed = in.i64(0, Long.MAX_VALUE / 2);
            byte[] original = in.raw(in.remaining());
            return readOriginal(claimed, sealOriginal(original.length, original));
        });
    }

    private static byte[] sealOriginal(long size, byte[] original) {
        ByteArrayOutputStream sealed = new ByteArrayOutputStream();
        try {
            ENVELOPE.sealOriginal(size, out -> out.write(original), sealed);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sealed.toByteArray();
    }

    private static byte[] readOriginal(long size, byte[] sealed) {
        try (InputStream in = ENVELOPE.openOriginal(size, digest -> true, new ByteArrayInputStream(sealed))) {
            byte[] original = in.readAllBytes();
            Parser.check(original.length == size, "an original has another size than its record says");
            return original;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
