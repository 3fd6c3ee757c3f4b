package org.veilsearch.e2e;

import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.PeksPrivateKey;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.search.internal.ranked.QueryKey;

/** Creates inboxes as release 1 did. */
public final class FirstFormatInbox {
    private FirstFormatInbox() {}

    /** Takes the admin's connection. The scheme is {@code peks} or {@code ranked}. */
    public static void create(Connection service, SecretBytes master, String name, CollectionOptions options) {
        Encoder schemeKey;
        byte[] serviceKey = {};
        if (options.scheme() == Scheme.PEKS) {
            PeksPrivateKey key = PeksPrivateKey.generate(NtruParameters.N1024);
            schemeKey =
                    keySet("IPEK", SenderKey.generate(options, key.publicKey().encode()), key.encode());
        } else {
            QueryKey key = QueryKey.generateLattice();
            schemeKey =
                    keySet("IRNK", SenderKey.generate(options, key.newIndexKey().encode()), key.encode());
            serviceKey = key.newServerKey();
        }
        CollectionKeys keys = CollectionKeys.generate(name, options.scheme(), SecretBytes.copyOf(schemeKey.finish()));
        // An epoch is like the one before it, so this one has capsules where a first epoch has keyword wraps.
        Epoch made = keys.epochAfter(new Epoch(
                keys.profile().id(),
                new Epoch.Id(0, Ids.random()),
                List.of(),
                new byte[1],
                new byte[options.shareable() ? 1 : 0],
                new byte[0]));
        Epoch epoch = new Epoch(
                made.collectionId(), made.id(), List.of(), made.sendingKey(), made.capsuleKey(), made.sealedSecret());
        new CollectionApi(service, name, null)
                .create(new Messages.NewCollection(
                        keys.profile().id().hex(),
                        options.scheme().toString(),
                        options.keywords(),
                        keys.seal(master),
                        epoch.sign(keys.signer()),
                        serviceKey,
                        epoch.capsuleKey()));
    }

    private static Encoder keySet(String kind, SenderKey senderKey, SecretBytes secret) {
        return senderKey.writeTo(new Format(kind, 1, "key set").encoder()).bytes(secret.expose());
    }
}
