package org.veilsearch.sdk;

import java.util.List;

/** The end of work on a whole collection. Later releases may add methods. */
public interface Report {
    /** How many documents were done without a problem. */
    long documents();

    /** The problems, one line each. */
    List<String> problems();
}
