package org.veilsearch.fuzz;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.DocumentKeys;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.DocumentRequest;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.IndexRound;
import org.veilsearch.protocol.internal.PeksSearch;
import org.veilsearch.protocol.internal.RankedRound;
import org.veilsearch.protocol.internal.TableRows;

/** The protocol's binary messages. */
final class MessageParsers {
    private static final String ID = Forgery.ID;
    private static final byte[] SOME = {1, 2, 3};
    private static final DocumentReply DOCUMENT =
            new DocumentReply(DocumentReply.State.INTACT, 1, "label", SOME, SOME, SOME, SOME);

    private MessageParsers() {}

    static List<Parser> all() {
        RankedRound round = new RankedRound(
                ID,
                new RankedRound.Opening(SOME, 2, List.of(1), true),
                List.of(new RankedRound.Node(1, 0)),
                List.of(0));
        RankedRound.Reply reply = new RankedRound.Reply(
                2, BitSet.valueOf(SOME), SOME, SOME, List.of(new RankedRound.Found(0, ID, DOCUMENT)));
        TableRows rows = new TableRows(
                "blob",
                List.of("id", "size", "checksum", "more"),
                List.of(Arrays.asList(ID, 1L, 2L, null), List.of(ID, 1L, 2L, SOME)));
        return List.of(
                message(
                        DocumentUpload::decode,
                        DocumentUpload::encode,
                        new DocumentUpload(ID, SOME, SOME, SOME, SOME, List.of(SOME), 9)),
                message(DocumentRequest::decode, DocumentRequest::encode, new DocumentRequest(List.of(ID), true)),
                message(DocumentReply::decode, DocumentReply::encode, DOCUMENT),
                message(
                        DocumentKeys::decode,
                        DocumentKeys::encode,
                        new DocumentKeys(List.of(new DocumentKeys.Entry(1, ID, SOME)))),
                message(IndexRound::decode, IndexRound::encode, new IndexRound(List.of(new IndexRound.Part(ID, SOME)))),
                message(PeksSearch::decodeRequest, PeksSearch::encodeRequest, List.of(SOME)),
                message(
                        bytes -> PeksSearch.decodeReply(bytes, 2),
                        PeksSearch::encodeReply,
                        List.of(List.of(ID), List.of())),
                message(RankedRound::decode, RankedRound::encode, round),
                message(RankedRound.Reply::decode, RankedRound.Reply::encode, reply),
                Parser.ofEncoding(
                        TableRows::decode,
                        TableRows::encode,
                        MessageParsers::restore,
                        rows.encode(),
                        TableRows.END.encode()),
                Parser.of(
                        "strm",
                        MessageParsers::readFrames,
                        new Encoder().bytes(SOME).bytes(SOME).finish()));
    }

    private static <T> Parser message(Function<byte[], T> decode, Function<T, byte[]> encode, T seed) {
        return Parser.ofEncoding(decode, encode, value -> {}, encode.apply(seed));
    }

    private static void restore(TableRows rows) {
        rows.blobs().forEach(blob -> Parser.check(Ids.isId(blob.id()), "a blob's id could be a path"));
        rows.renamed(Map.of(ID, ID)).encode();
    }

    private static void readFrames(byte[] bytes) {
        ByteArrayInputStream in = new ByteArrayInputStream(bytes);
        try {
            while (in.available() > 0) {
                Frames.read(in);
            }
        } catch (IOException cutShort) {
            // Callers treat this as a broken connection.
            Parser.check(in.available() == 0, "a stream failed before its end");
        }
    }
}
