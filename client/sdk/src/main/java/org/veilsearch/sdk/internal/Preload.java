package org.veilsearch.sdk.internal;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.query.QueryParser;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Metadata;

/** Loads what a first search needs, for a short-lived process that has a core to spare. It uses no real key or network. */
public final class Preload {
    private Preload() {}

    /** In the order in which a command comes to need them. */
    public static void run() {
        CollectionKeys keys = CollectionKeys.generate("preload", Scheme.COMPACT, SecretBytes.random(0));
        SecretBytes master = SecretBytes.random(Primitives.KEY_BYTES);
        CollectionKeys.open(master, "preload", keys.seal(master));
        CollectionApi.preload();
        Analyser analyser = Analyser.ofVersion(Analyser.LATEST);
        Metadata nothing = new Metadata("", "", Instant.EPOCH, Map.of(), List.of());
        new PlainText(analyser, nothing, "gas price").snippet(QueryParser.parse("gas price", analyser));
    }
}
