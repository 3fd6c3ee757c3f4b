package org.veilsearch.sdk.internal.ranked;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Offline;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.document.DocumentParsers;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.Tags;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.search.internal.ranked.IndexKey;

/** The scores in a ranked document's record, which its sender writes. */
public final class ScoreParsers {
    private ScoreParsers() {}

    public static List<Parser> all() {
        SenderKey key = new RankedKind().senderKey(Offline.owner(Offline.keys(Scheme.RANKED)));
        Indexer indexer = new Indexer(key, IndexKey.decode(key.publicKey()));
        Tags tags = indexer.index(Forgery.ID, new TreeMap<>(Map.of("gas", 3, "oil", 15)), null);
        return List.of(Parser.ofObject(
                bytes -> {
                    Indexer.Notes notes = indexer.read(
                            new DocumentRecord(DocumentParsers.SUMMARY, Map.of(), List.of(), tags.terms(), bytes, ""));
                    indexer.indexKey().encrypt(indexer.counters(notes.scores()), notes.seed());
                },
                tags.notes()));
    }
}
