package org.veilsearch.sdk;

import java.time.Duration;

/** One request to the service, and the size of its answer. Later releases may add methods. */
public interface Exchange {
    /** The HTTP method, such as {@code POST}. */
    String method();

    /** The path with its query string. It holds only the collection's name, numbers and random ids. */
    String path();

    /** The HTTP status. */
    int status();

    /** The length of the request's body. */
    long bytesSent();

    /** How much of the answer's body was read. */
    long bytesReceived();

    /** From the start of the request to the end of its answer. */
    Duration duration();
}
