package org.veilsearch.sdk.internal.peks;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.PeksPrivateKey;
import org.veilsearch.peks.PeksPublicKey;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.Tags;
import org.veilsearch.sdk.internal.inbox.InboxScheme;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.state.ClientMemory;

/** Inboxes on NTRU-PEKS, with one compact tag for each keyword. */
public final class PeksKind implements InboxScheme {
    private static final Format KEYS = new Format("IPEK", 1, "inbox's key set");
    private static final int TAGS_PER_BATCH = 2048;

    @Override
    public NewKeys newKeys(CollectionOptions options) {
        return newKeys(publicKey -> SenderKey.generate(options, publicKey));
    }

    @Override
    public NewKeys newKeysLike(OwnerAccess owner) {
        return newKeys(senderKey(owner)::renewed);
    }

    private static NewKeys newKeys(Function<byte[], SenderKey> forSenders) {
        PeksPrivateKey key = PeksPrivateKey.generate(NtruParameters.N1024);
        SenderKey senderKey = forSenders.apply(key.publicKey().encode());
        return new NewKeys(senderKey.writeTo(KEYS.encoder()).bytes(key.encode().expose()));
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
        return Keys.of(owner)
                .trapdoors()
                .grant(keywords.stream()
                        .map(each -> KeywordQuery.keyword(each, owner.analyser()))
                        .collect(Collectors.toSet()));
    }

    @Override
    public SenderKey senderKey(OwnerAccess owner) {
        return Keys.of(owner).sender;
    }

    @Override
    public int batchSize(SenderKey key) {
        return Math.min(
                Limits.DOCUMENTS_PER_BATCH, TAGS_PER_BATCH / key.policy().count());
    }

    /** The keywords are padded with random ones, and shuffled. */
    @Override
    public Function<Incoming, Tags> tagger(SenderKey key, @Nullable SecretBytes ownersKey) {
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
            return KEYS.decode(
                    owner.schemeKey().expose(),
                    in -> new Keys(
                            SenderKey.read(in),
                            SecretBytes.copyOf(in.bytes()),
                            owner.local().memory()));
        }

        Trapdoors trapdoors() {
            return Trapdoors.ofOwner(sender, secret, memory);
        }
    }
}
