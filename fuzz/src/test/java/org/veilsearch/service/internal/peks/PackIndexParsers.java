package org.veilsearch.service.internal.peks;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.service.internal.blob.Blob;
import org.veilsearch.service.internal.failure.ServiceException;

/** The catalog's list of the documents in a pack of tags. */
public final class PackIndexParsers {
    private PackIndexParsers() {}

    public static List<Parser> all() {
        Blob pack = new Blob(Forgery.ID, 1, 2);
        DocumentId document = new DocumentId(Forgery.ID);
        return List.of(Parser.ofObject(
                bytes -> {
                    try {
                        PackIndex index = PackIndex.decode(pack, bytes);
                        IntStream.range(0, index.documents().size()).forEach(index::sequence);
                    } catch (ServiceException refusal) {
                        // The service has a type of its own for the errors that it means.
                        throw new VeilsearchException(refusal.getMessage(), refusal);
                    }
                },
                PackIndex.encode(pack, List.of(document), Map.of(document, 1L))));
    }
}
