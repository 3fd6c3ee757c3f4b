package org.veilsearch.sdk.internal.inbox;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.document.Admission;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.NotStored;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.document.Tags;
import org.veilsearch.sdk.internal.document.Uploader;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.Epochs;
import org.veilsearch.sdk.internal.keys.InboxKeyWrap;

/** One add to an inbox, by its owner or a sender. Each batch is live as soon as the service has it. */
public final class Delivery {
    private final Function<Incoming, Tags> tagger;
    private final Uploader.Destination destination;

    public static Delivery by(OwnerAccess owner) {
        InboxScheme scheme = InboxScheme.of(owner.kind(), owner.profile().name());
        return new Delivery(
                owner.api(),
                owner.epochs(),
                scheme,
                scheme.senderKey(owner),
                owner.keys().identityKey());
    }

    Delivery(CollectionApi api, Epochs epochs, InboxScheme scheme, SenderKey key, @Nullable SecretBytes ownersKey) {
        // An analyser of a later release fails here, and not once for each document.
        key.analyser();
        this.tagger = scheme.tagger(key, ownersKey);
        this.destination = new Uploader.Destination(
                api, epochs, epoch -> InboxKeyWrap.to(epoch, key.sendersSecret()), null, scheme.batchSize(key));
    }

    /** The listener hears of each document that has arrived, and must tell the admission. */
    public void run(Iterable<Document> documents, Admission admission, Consumer<Summary> arrived) {
        try (Uploader<Boolean> uploader = new Uploader<>(
                destination,
                this::tag,
                batch -> batch.forEach(result -> {
                    if (result.value() == null) {
                        admission.failed(result.summary(), result.problem());
                    } else {
                        arrived.accept(result.summary());
                    }
                }))) {
            admission.run(documents, uploader);
        }
    }

    private Uploader.Indexed<Boolean> tag(Incoming document) {
        try {
            return new Uploader.Indexed<>(true, tagger.apply(document));
        } catch (VeilsearchException e) {
            throw new NotStored(requireNonNull(e.getMessage()));
        }
    }
}
