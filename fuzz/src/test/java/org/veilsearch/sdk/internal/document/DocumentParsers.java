package org.veilsearch.sdk.internal.document;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.internal.HitJson;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.query.QueryParser;
import org.veilsearch.sdk.internal.segment.QueryParsers;
import org.veilsearch.sdk.internal.text.Analyser;

/** The parts of a document, which in an inbox a stranger seals. */
public final class DocumentParsers {
    private static final String ID = Forgery.ID;
    public static final Summary SUMMARY = new Summary(
            new DocumentId(ID), "memo.txt", "Gas prices", Instant.EPOCH, 3, "", ID, new Fingerprint(ID, ID), null);

    private static final Envelope ENVELOPE = new Envelope(ID, Forgery.KEY);
    private static final Analyser ANALYSER = Analyser.ofVersion(Analyser.LATEST);
    private static final Condition QUERY =
            QueryParser.parse("\"natural gas\" OR pri* OR from:ann OR to:\"bo example\" OR after:2001 OR 東京", ANALYSER);
    private static final DocumentRecord RECORD = new DocumentRecord(
            SUMMARY,
            new TreeMap<>(
                    Map.of("from", List.of("\"Ann, A.\" <ann@example.org>"), "to", List.of("bo@example.org (Bo)"))),
            Map.of("matter", List.of("A-123")),
            List.of("gas matter:A-1"),
            List.of("gas"),
            new byte[0]);

    private DocumentParsers() {}

    public static List<Parser> all() {
        Encoder record = new Encoder();
        RECORD.writeTo(record);
        return List.of(
                Parser.of("DREC", DocumentParsers::openRecord, record.finish()),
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

    private static void openRecord(byte[] fields) {
        DocumentRecord record =
                ENVELOPE.openRecord(new DocumentId(ID), Forgery.sealed("DREC", 1024, Forgery.KEY, ID, fields));
        Encoder again = new Encoder();
        record.writeTo(again);
        Parser.check(Arrays.equals(again.finish(), fields), "a second encoding was accepted");
        search(record, "gas");
        HitJson.of(record.summary());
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
        try (InputStream in = ENVELOPE.openOriginal(size, new ByteArrayInputStream(sealed))) {
            byte[] original = in.readAllBytes();
            Parser.check(original.length == size, "an original has another size than its record says");
            return original;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
