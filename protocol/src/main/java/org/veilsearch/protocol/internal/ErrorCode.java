package org.veilsearch.protocol.internal;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The {@code code} of a problem detail, with its HTTP status. */
public enum ErrorCode {
    INVALID_REQUEST(400),
    UNKNOWN_TOKEN(401),
    FORBIDDEN(403),
    UNKNOWN_COLLECTION(404),
    UNKNOWN_OBJECT(404),
    COLLECTION_EXISTS(409),
    OBJECT_EXISTS(409),
    WRONG_SCHEME(409),
    VERSION_CONFLICT(409),
    STALE_EPOCH(409),
    LEASE_EXPIRED(410),
    LENGTH_REQUIRED(411),
    TOO_LARGE(413),
    QUOTA_EXCEEDED(413),
    QUERY_TOO_BROAD(422),
    TOO_MANY_REQUESTS(429),
    DAMAGED_OBJECT(500),
    INTERNAL(500),
    UNAVAILABLE(503),
    STORAGE_FAILED(507);

    private final int status;

    ErrorCode(int status) {
        this.status = status;
    }

    public int status() {
        return status;
    }

    public String wireName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Returns no code for a name that only a later release knows. */
    public static Optional<ErrorCode> ofWireName(String name) {
        return Arrays.stream(values())
                .filter(code -> code.wireName().equals(name))
                .findFirst();
    }
}
