package org.veilsearch.testing;

import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.peks.ManyWordPrivateKey;
import org.veilsearch.peks.WrapMasterKey;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.PeksSearch;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/**
 * Creates PEKS inboxes as the SDK does, but for their two lattice keys. Those take seconds to draw, so all share the same
 * two, and differ in their salts. Tests that call a client's {@code create} cover the drawing.
 */
final class QuickInboxes {
    private QuickInboxes() {}

    static void create(CollectionApi api, SecretBytes master, String name, CollectionOptions options) {
        Encoder schemeKey = SenderKey.generate(
                        options, SearchKey.KEY.publicKey().encode())
                .writeTo(new Format("IPEK", SenderKey.LATEST_FORMAT, "key set").encoder())
                .bytes(SearchKey.KEY.encode().expose());
        CollectionKeys keys = CollectionKeys.generate(name, Scheme.PEKS, SecretBytes.copyOf(schemeKey.finish()));
        Epoch epoch = keys.firstEpoch(true, false);
        if (options.shareable()) {
            byte[] sealed = new SealedFormat("CSEC", "secret", 0)
                    .seal(
                            keys.notesKey(),
                            epoch.id().salt(),
                            out -> out.bytes(GrantKey.KEY.encode().expose()));
            epoch = new Epoch(
                    epoch.collectionId(),
                    epoch.id(),
                    List.of(),
                    epoch.sendingKey(),
                    GrantKey.KEY.publicKey().encode(),
                    sealed);
        }
        api.create(new Messages.NewCollection(
                keys.profile().id().hex(),
                "peks",
                options.keywords(),
                keys.seal(master),
                epoch.sign(keys.signer()),
                PeksSearch.manyWordMark(),
                epoch.capsuleKey()));
    }

    private static final class SearchKey {
        static final ManyWordPrivateKey KEY = ManyWordPrivateKey.generate();
    }

    private static final class GrantKey {
        static final WrapMasterKey KEY = WrapMasterKey.generate();
    }
}
