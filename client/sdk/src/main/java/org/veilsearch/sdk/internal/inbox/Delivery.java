package org.veilsearch.sdk.internal.inbox;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.Kind;
import org.veilsearch.sdk.internal.document.Admission;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.NotStored;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.document.Uploader;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.InboxKeyWrap;
import org.veilsearch.sdk.internal.text.Analyser;

/** One add to an inbox, by its owner or a sender. Each batch is live as soon as the service has it. */
final class Delivery {
    private static final int TAGS_PER_BATCH = 2048;

    private final SenderKey key;
    private final Analyser analyser;
    private final UnaryOperator<List<byte[]>> tagger;
    private final Uploader.Destination destination;

    Delivery(CollectionApi api, Epoch epoch, SenderKey key) {
        if (!(Kind.of(key.scheme()) instanceof InboxScheme scheme)) {
            throw new DamagedDataException("The invitation names a scheme that has no senders; ask for a new one");
        }
        this.key = key;
        this.analyser = Analyser.ofVersion(key.analyserVersion());
        this.tagger = scheme.tagger(key);
        int batchSize = Math.min(
                Limits.DOCUMENTS_PER_BATCH, TAGS_PER_BATCH / key.policy().count());
        this.destination = new Uploader.Destination(api, epoch.collectionId(), InboxKeyWrap.to(epoch), null, batchSize);
    }

    /** The listener hears of each document that has arrived, and must tell the admission. */
    void run(Iterable<Document> documents, Admission admission, Consumer<Summary> arrived) {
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
        List<String> terms;
        try {
            terms = key.policy()
                    .choose(analyser, document.metadata(), document.document().text());
        } catch (VeilsearchException e) {
            throw new NotStored(requireNonNull(e.getMessage()));
        }
        RandomStream random = RandomStream.fresh();
        List<byte[]> keywords = Arrays.stream(
                        Samplers.permutation(random, key.policy().count()))
                .mapToObj(slot ->
                        slot < terms.size() ? key.hash(terms.get(slot)) : random.nextBytes(Primitives.KEY_BYTES))
                .toList();
        return new Uploader.Indexed<>(true, terms, tagger.apply(keywords));
    }
}
