package org.veilsearch.sdk.internal.document;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Origin;

/**
 * How a writer wraps its documents' keys in an epoch.
 *
 * @param bindsParts whether a record holds the {@link Seals} of its text and original
 */
public record Wrapping(
        Function<Epoch, ? extends DocumentWrap> forOwner,
        Function<Epoch, ? extends DocumentWrap> forRecipients,
        boolean bindsParts,
        Origins origins) {
    /** Says where the documents of each upload come from. */
    public interface Origins {
        static Origins all(Origin origin) {
            return (count, upload) -> upload.accept(index -> origin);
        }

        /** Runs an upload, which is given the origin of each of its documents. Its numbers are used up only if it returns. */
        void lend(int count, Consumer<IntFunction<Origin>> upload);
    }
}
