package org.veilsearch.sdk.internal.collection;

import java.util.function.Consumer;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.sdk.StaleVersionException;
import org.veilsearch.sdk.internal.document.RecordDraft;
import org.veilsearch.sdk.internal.document.Summary;

/** Carries out a user's update on a record. */
public final class Updates {
    private Updates() {}

    public static Consumer<RecordDraft> asEdit(DocumentUpdate update) {
        return draft -> {
            Summary stored = draft.before().summary();
            long version = stored.history().version();
            if (update.expectedVersion().orElse(version) != version) {
                throw new StaleVersionException(
                        stored.id(), update.expectedVersion().getAsLong(), version);
            }
            update.title().ifPresent(draft::setTitle);
            update.date().ifPresent(draft::setDate);
            update.fields().forEach(draft::setField);
            update.addedValues().forEach(draft::addToField);
        };
    }
}
