package org.veilsearch.sdk.internal.peks;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;
import org.veilsearch.peks.ManyWordPrivateKey;
import org.veilsearch.peks.PeksPrivateKey;
import org.veilsearch.peks.PeksPublicKey;
import org.veilsearch.peks.WrapMasterKey;
import org.veilsearch.peks.WrapUserKey;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.PeksSearch;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.Tags;
import org.veilsearch.sdk.internal.inbox.InboxKeySet;
import org.veilsearch.sdk.internal.inbox.InboxScheme;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.state.ClientMemory;

/** Inboxes on NTRU-PEKS. A document has many-word tags of all its terms or, in the first format, a tag for each of a few. */
public final class PeksKind implements InboxScheme {
    private static final Format KEYS = new Format("IPEK", SenderKey.LATEST_FORMAT, "inbox's key set");
    private static final int COMPACT_TAGS_PER_BATCH = 2048;
    private static final int DOCUMENTS_PER_BATCH = 128;

    /** A decoded key takes about this much memory, with its sampler's tree. */
    private static final int DECODED_KEY_BYTES = 1 << 20;

    @Override
    public NewKeys newKeys(CollectionOptions options) {
        return newKeys(publicKey -> SenderKey.generate(options, publicKey));
    }

    @Override
    public NewKeys newKeysLike(OwnerAccess owner) {
        return newKeys(senderKey(owner)::renewed);
    }

    private static NewKeys newKeys(Function<byte[], SenderKey> forSenders) {
        ManyWordPrivateKey key = ManyWordPrivateKey.generate();
        SenderKey senderKey = forSenders.apply(key.publicKey().encode());
        return new NewKeys(new InboxKeySet(senderKey, key.encode()).encode(KEYS), PeksSearch.manyWordMark());
    }

    @Override
    public DocumentCollection open(Access access) {
        return new PeksCollection(
                access, access.isOwner() ? Keys.of(access).trapdoors() : Trapdoors.ofRecipient(access.schemeKey()));
    }

    @Override
    public Shared share(OwnerAccess owner, List<String> keywords) {
        if (keywords.isEmpty() || keywords.size() > Limits.TRAPDOORS) {
            throw new VeilsearchException(
                    "A peks inbox is shared by keyword, so that its search key stays with you; give 1 to "
                            + Limits.TRAPDOORS + " keywords");
        }
        Keys keys = Keys.of(owner);
        return keys.trapdoors().grant(keys.termsOf(keywords));
    }

    @Override
    public Map<String, WrapUserKey> keywordKeys(OwnerAccess owner, List<String> keywords, Epoch epoch) {
        Keys keys = Keys.of(owner);
        WrapMasterKey grantKey = owner.local()
                .memory()
                .keep(
                        List.of(owner.profile().id(), WrapMasterKey.class),
                        DECODED_KEY_BYTES,
                        () -> owner.keys().grantKey(epoch));
        return keys.termsOf(keywords).stream()
                .collect(Collectors.toMap(
                        term -> term, term -> grantKey.extract(keys.sender.grantName(epoch.id(), term))));
    }

    @Override
    public void addKeywords(OwnerAccess owner, String documentId, List<String> keywords) {
        new KeywordAmendment(owner, senderKey(owner)).add(documentId, keywords);
    }

    @Override
    public boolean hasKeywordKeys(SecretBytes granted) {
        return !Trapdoors.ofRecipient(granted).isFirstFormat();
    }

    @Override
    public SenderKey senderKey(OwnerAccess owner) {
        return Keys.of(owner).sender;
    }

    @Override
    public int batchSize(SenderKey key) {
        return key.isFirstFormat()
                ? Math.min(
                        Limits.DOCUMENTS_PER_BATCH,
                        COMPACT_TAGS_PER_BATCH / key.policy().count())
                : DOCUMENTS_PER_BATCH;
    }

    @Override
    public Function<Incoming, Tags> tagger(SenderKey key, @Nullable SecretBytes ownersKey) {
        if (key.isFirstFormat()) {
            return compactTagger(key);
        }
        TermTagger tagger = new TermTagger(key);
        return document ->
                tagger.tagAll(document.metadata(), document.document().text());
    }

    /** The keywords are padded with random ones, and shuffled. */
    private static Function<Incoming, Tags> compactTagger(SenderKey key) {
        PeksPublicKey publicKey = PeksPublicKey.decode(key.publicKey());
        return document -> {
            String text = document.document().text();
            List<String> terms = key.policy().choose(key.analyser(), document.metadata(), text);
            RandomStream random = RandomStream.fresh();
            List<byte[]> tags = Arrays.stream(
                            Samplers.permutation(random, key.policy().count()))
                    .mapToObj(slot ->
                            slot < terms.size() ? key.hash(terms.get(slot)) : random.nextBytes(Primitives.KEY_BYTES))
                    .map(keyword -> publicKey.tag(keyword).encode())
                    .toList();
            return new Tags(terms, new byte[0], tags);
        };
    }

    private record Keys(SenderKey sender, SecretBytes secret, ClientMemory memory) {
        static Keys of(Access owner) {
            InboxKeySet stored = InboxKeySet.of(owner, KEYS);
            return new Keys(stored.sender(), stored.secret(), owner.local().memory());
        }

        /** The key is decoded on first use, since only searches need the sampler's tables. */
        Trapdoors trapdoors() {
            return new Trapdoors(
                    sender.isFirstFormat(),
                    term -> true,
                    term -> memory.keep(secret, DECODED_KEY_BYTES, this::decode).apply(sender.hash(term)));
        }

        Set<String> termsOf(List<String> keywords) {
            return keywords.stream()
                    .map(each -> KeywordQuery.keyword(each, sender.analyser(), sender.isFirstFormat()))
                    .collect(Collectors.toSet());
        }

        private UnaryOperator<byte[]> decode() {
            if (sender.isFirstFormat()) {
                PeksPrivateKey key = PeksPrivateKey.decode(secret);
                return name -> key.trapdoor(name).encode();
            }
            ManyWordPrivateKey key = ManyWordPrivateKey.decode(secret);
            return name -> key.trapdoor(name).encode();
        }
    }
}
