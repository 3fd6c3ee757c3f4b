package org.veilsearch.sdk;

import java.util.List;

/** What became of many documents. Later releases may add methods. */
public interface AddReport {
    /** How many documents had this outcome. */
    long count(AddOutcome.Status status);

    /** The documents that were not stored. */
    List<AddOutcome> failures();

    /** Trouble that lost nothing, such as a merge that had to wait: one line each. */
    List<String> warnings();
}
