package org.veilsearch.sdk.internal.lists;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.internal.segment.Segment;
import org.veilsearch.search.Postings;
import org.veilsearch.search.Search;
import org.veilsearch.search.Setup;

/** How posting lists are encrypted for the service, and how the client asks it about them. */
public interface ListScheme {
    /** The {@link Segment#weight} at which a segment is full. */
    long maxWeight();

    /** How many bytes the dictionary keeps for each term, for the scheme to check its list with. */
    int checkBytes();

    Encrypted encrypt(Postings postings);

    /** Starts the lookups on one segment. */
    RunningLookups start(SecretBytes indexKey, Dictionary dictionary, List<Lookup> lookups);

    /** An index for the service, its key, and the check of each term's list. */
    record Encrypted(Setup<?> index, SecretBytes key, BiFunction<String, int[], byte[]> check) {}

    /** Searches to run side by side, and the answer to each lookup once they are done. */
    record RunningLookups(List<? extends Search<?>> searches, Supplier<List<Lookup.Answer>> answers) {}
}
