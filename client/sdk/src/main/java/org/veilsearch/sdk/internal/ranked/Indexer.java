package org.veilsearch.sdk.internal.ranked;

import java.security.MessageDigest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Tags;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.search.internal.ranked.IndexKey;
import org.veilsearch.search.internal.ranked.Shape;

/**
 * Makes a document's index, and checks one that someone else made. All of an index's randomness comes from a seed in the
 * document's record, so the owner can make it again and compare, and decrypts nothing that a sender encrypted.
 */
record Indexer(SenderKey senderKey, IndexKey indexKey) {
    private static final Format NOTES = new Format("RNOT", 1, "document's scores");

    int position(String term) {
        return indexKey.shape().position(senderKey.hash(term));
    }

    Tags index(String id, Map<String, Integer> scores, @Nullable SecretBytes ownersKey) {
        int[] counters = counters(scores);
        if (!indexKey.shape().allows(counters)) {
            throw new VeilsearchException("too many of its keywords share one counter; give it other keywords");
        }
        SecretBytes seed = SecretBytes.random(Primitives.KEY_BYTES);
        byte[] index = indexKey.encrypt(counters, seed);
        byte[] voucher = ownersKey == null
                ? new byte[Primitives.KEY_BYTES]
                : voucher(ownersKey, id, Primitives.sha256().digest(index), scores);
        byte[] notes = NOTES.encoder()
                .list(scores.values(), Encoder::u8)
                .raw(seed.expose())
                .raw(voucher)
                .finish();
        return new Tags(List.copyOf(scores.keySet()), notes, List.of(index));
    }

    /** A record's scores by keyword. It is damaged unless they keep to the inbox's limits. */
    Notes read(DocumentRecord record) {
        return NOTES.decode(record.notes(), in -> {
            List<Integer> values = in.list(Decoder::u8);
            in.require(
                    values.size() == record.tagged().size()
                            && values.size() <= senderKey.policy().count(),
                    "it has too many");
            Map<String, Integer> scores = new LinkedHashMap<>();
            for (int i = 0; i < values.size(); i++) {
                in.require(values.get(i) >= 1 && values.get(i) <= Shape.MAX_SCORE, "one is out of range");
                in.require(scores.put(record.tagged().get(i), values.get(i)) == null, "a keyword repeats");
            }
            return new Notes(scores, SecretBytes.copyOf(in.raw(Primitives.KEY_BYTES)), in.raw(Primitives.KEY_BYTES));
        });
    }

    /** Whether the index that the service has is the one that the record describes. The owner's own need no encrypting. */
    boolean passesAudit(OpenDocument document, byte[] indexHash, SecretBytes ownersKey) {
        Notes notes = read(document.record());
        int[] counters = counters(notes.scores);
        return MessageDigest.isEqual(
                        notes.voucher, voucher(ownersKey, document.summary().id(), indexHash, notes.scores))
                || (indexKey.shape().allows(counters)
                        && MessageDigest.isEqual(
                                indexHash, Primitives.sha256().digest(indexKey.encrypt(counters, notes.seed))));
    }

    int[] counters(Map<String, Integer> scores) {
        int[] counters = new int[indexKey.shape().counters()];
        scores.forEach((term, score) -> counters[position(term)] += score);
        return counters;
    }

    private static byte[] voucher(SecretBytes ownersKey, String id, byte[] indexHash, Map<String, Integer> scores) {
        byte[] described = new Encoder()
                .list(
                        scores.entrySet(),
                        (out, each) -> out.string(each.getKey()).u8(each.getValue()))
                .finish();
        return Primitives.prf(ownersKey, "ranked voucher", Ids.toBytes(id), indexHash, described);
    }

    record Notes(Map<String, Integer> scores, SecretBytes seed, byte[] voucher) {}
}
