package org.veilsearch.sdk.internal;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Provider;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.inbox.SignedInvitation;
import org.veilsearch.sdk.internal.sharing.SignedGrant;

/** Gives the public package its implementation. */
public final class SdkProvider implements Provider {
    @Override
    public Veilsearch connect(Settings settings) {
        return new Client(settings);
    }

    @Override
    public Grant decodeGrant(byte[] encoded) {
        return SignedGrant.verify(encoded);
    }

    @Override
    public Invitation decodeInvitation(SecretBytes encoded) {
        return SignedInvitation.verify(encoded, Kinds::of);
    }
}
