package org.veilsearch.sdk.internal.ranked;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.Tags;
import org.veilsearch.sdk.internal.inbox.InboxKeySet;
import org.veilsearch.sdk.internal.inbox.InboxScheme;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.search.internal.ranked.IndexKey;
import org.veilsearch.search.internal.ranked.QueryKey;
import org.veilsearch.search.internal.ranked.Shape;
import org.veilsearch.search.paillier.PaillierPrivateKey;

/** Inboxes with ranked search, on either back end. */
public final class RankedKind implements InboxScheme {
    private static final Format KEYS = new Format("IRNK", SenderKey.LATEST_FORMAT, "inbox's key set");

    @Override
    public NewKeys newKeys(CollectionOptions options) {
        QueryKey key = options.scheme() == Scheme.RANKED
                ? QueryKey.generateLattice()
                : QueryKey.generatePaillier(options.modulusSize());
        return newKeys(key, publicKey -> SenderKey.generate(options, publicKey));
    }

    @Override
    public NewKeys newKeysLike(OwnerAccess owner) {
        InboxKeySet old = InboxKeySet.of(owner, KEYS);
        QueryKey key = old.sender().scheme() == Scheme.RANKED
                ? QueryKey.generateLattice()
                : QueryKey.generatePaillier(
                        PaillierPrivateKey.decode(old.secret()).publicKey().size());
        return newKeys(key, old.sender()::renewed);
    }

    private static NewKeys newKeys(QueryKey key, Function<byte[], SenderKey> forSenders) {
        SenderKey senderKey = forSenders.apply(key.newIndexKey().encode());
        return new NewKeys(new InboxKeySet(senderKey, key.encode()).encode(KEYS), key.newServerKey());
    }

    @Override
    public DocumentCollection open(Access access) {
        InboxKeySet keys = InboxKeySet.of(access, KEYS);
        return new RankedCollection(access, keys.sender(), keys.secret());
    }

    @Override
    public Shared share(OwnerAccess owner, List<String> keywords) {
        throw new VeilsearchException(
                "A ranked inbox cannot be shared, because whoever can search it holds its whole key; absorb it into a shareable collection");
    }

    @Override
    public SenderKey senderKey(OwnerAccess owner) {
        return InboxKeySet.of(owner, KEYS).sender();
    }

    /** The sizes keep a batch's encrypted indexes to a few megabytes. Paillier's indexes get the smaller batch. */
    @Override
    public int batchSize(SenderKey key) {
        return key.scheme() == Scheme.RANKED ? 128 : 16;
    }

    @Override
    public Function<Incoming, Tags> tagger(SenderKey key, @Nullable SecretBytes ownersKey) {
        Indexer indexer = new Indexer(key, IndexKey.decode(key.publicKey()));
        return document -> {
            String text = document.document().text();
            Map<String, Integer> scores = key.isFirstFormat()
                    ? key.policy().score(key.analyser(), document.metadata(), text, Shape.MAX_SCORE)
                    : key.policy().saturatedScore(key.analyser(), document.metadata(), text, Shape.MAX_SCORE);
            Tags tags = indexer.index(document.summary().id(), scores, ownersKey);
            // An eighth is left for padding and sealing.
            if (document.offer().record().with(tags).encode().length > Limits.RANKED_RECORD_BYTES / 8 * 7) {
                throw new VeilsearchException(
                        "its fields are too long for a ranked inbox; shorten them, or send it to a peks inbox");
            }
            return tags;
        };
    }
}
