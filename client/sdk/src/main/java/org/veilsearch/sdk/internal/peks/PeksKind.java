package org.veilsearch.sdk.internal.peks;

import java.util.List;
import java.util.function.UnaryOperator;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.PeksPrivateKey;
import org.veilsearch.peks.PeksPublicKey;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.internal.Access;
import org.veilsearch.sdk.internal.inbox.InboxScheme;
import org.veilsearch.sdk.internal.inbox.SenderKey;

/** Inboxes on NTRU-PEKS, with one compact tag for each keyword. */
public final class PeksKind implements InboxScheme {
    private static final Format KEYS = new Format("IPEK", 1, "inbox's key set");

    @Override
    public SecretBytes newSchemeKey(CollectionOptions options) {
        PeksPrivateKey key = PeksPrivateKey.generate(NtruParameters.N1024);
        SenderKey senderKey = SenderKey.generate(options, key.publicKey().encode());
        return SecretBytes.copyOf(
                senderKey.writeTo(KEYS.encoder()).bytes(key.encode().expose()).finish());
    }

    @Override
    public DocumentCollection open(Access access) {
        return KEYS.decode(
                access.keys().schemeKey().expose(),
                in -> new PeksCollection(access, SenderKey.read(in), SecretBytes.copyOf(in.bytes())));
    }

    @Override
    public UnaryOperator<List<byte[]>> tagger(SenderKey key) {
        PeksPublicKey publicKey = PeksPublicKey.decode(key.publicKey());
        return keywords -> keywords.stream()
                .map(keyword -> publicKey.tag(keyword).encode())
                .toList();
    }
}
