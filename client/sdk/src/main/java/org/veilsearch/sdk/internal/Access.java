package org.veilsearch.sdk.internal;

import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.state.LocalState;
import org.veilsearch.sdk.internal.text.Analyser;

/** An owner's hold on one collection. */
public record Access(CollectionApi api, CollectionKeys keys, Epoch epoch, LocalState.OfCollection local) {
    public Analyser analyser() {
        return Analyser.ofVersion(keys.analyserVersion());
    }
}
