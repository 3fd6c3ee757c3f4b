package org.veilsearch.sdk.internal;

import java.util.Set;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.language.Language;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.query.QueryContext;
import org.veilsearch.sdk.internal.query.QueryReader;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.sdk.internal.text.Analyser;

/** Loads what a first search needs, for a process that has a core to spare. It uses no real key or network. */
public final class Preload {
    /** Enough for the compiler, with the launcher's thresholds and with Java's own. */
    private static final int CALLS_IN_A_COMMAND = 1000;

    private static final int CALLS_IN_A_SERVER = 50_000;

    private Preload() {}

    /** In the order in which a command comes to need them. */
    public static void run() {
        CollectionKeys keys = CollectionKeys.generate("preload", Scheme.COMPACT, SecretBytes.random(0));
        SecretBytes master = SecretBytes.random(Primitives.KEY_BYTES);
        CollectionKeys.open(master, "preload", keys.seal(master));
        CollectionApi.preload();
        compileAesGcm(CALLS_IN_A_COMMAND);
        Analyser analyser = Analyser.ofVersion(Analyser.LATEST);
        Condition query = QueryReader.read(Query.parse("gas price"), new QueryContext(analyser, true, Set::of))
                .condition();
        Kinds.of(Scheme.COMPACT).preload();
        PlainText.snippet("gas price", query, analyser, Language.ENGLISH);
    }

    /** For a server, before its first request: under load the compiler takes minutes to get to AES-GCM. */
    public static void warmUp() {
        run();
        compileAesGcm();
    }

    /** Java uses the processor's AES instructions only from fully compiled code. */
    public static void compileAesGcm() {
        compileAesGcm(CALLS_IN_A_SERVER);
    }

    private static void compileAesGcm(int calls) {
        SecretBytes key = SecretBytes.random(Primitives.KEY_BYTES);
        SealedFormat format = new SealedFormat(new Format("STAB", 1, "warm-up"), 512);
        byte[] sealed = format.seal(key, "", out -> out.u8(0));
        for (int i = 0; i < calls; i++) {
            format.open(key, "", sealed, Decoder::u8);
        }
    }
}
