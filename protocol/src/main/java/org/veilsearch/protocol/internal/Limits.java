package org.veilsearch.protocol.internal;

import java.util.regex.Pattern;

/** What both sides check, so that a client fails before it sends what the service would refuse. */
public final class Limits {
    /** The size of the largest request or frame that is held in memory. Originals and segment objects are streamed. */
    public static final int MESSAGE_BYTES = 64 << 20;

    public static final int DOCUMENTS_PER_BATCH = 1024;

    /** So many of the largest keyword wraps fit one message. */
    public static final int WRAPS_PER_REQUEST = 128;

    public static final int RANKED_RECORD_BYTES = 256 << 10;
    public static final int RANKED_RECORDS_PER_ROUND = 128;
    public static final int RANKED_NODES_PER_ROUND = 1 << 14;

    /** The most terms of one document of an inbox. */
    public static final int KEYWORDS = 8192;

    /** The most tags of one document. Only a PEKS inbox of the first format has one for each keyword. */
    public static final int TAGS = 256;

    public static final int TRAPDOORS = 256;
    public static final int RANGES = 1024;
    public static final int LABEL_LENGTH = 200;

    private static final Pattern COLLECTION_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

    private Limits() {}

    public static String requireCollectionName(String name) {
        InvalidMessageException.require(
                COLLECTION_NAME.matcher(name).matches(),
                "'" + name + "' cannot name a collection; use up to 64 ASCII letters, digits, dots, hyphens and"
                        + " underscores, starting with a letter or digit");
        return name;
    }
}
