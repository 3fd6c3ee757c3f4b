package org.veilsearch.sdk;

import java.util.List;
import java.util.Map;

/** A document as it was stored, without its original. Later releases may add methods. */
public interface StoredDocument {
    /** Its name, title, date and size. */
    DocumentInfo info();

    /** The text that is searched. */
    String text();

    /** The values of each stored field, by its name in lower case. */
    Map<String, List<String>> fields();
}
