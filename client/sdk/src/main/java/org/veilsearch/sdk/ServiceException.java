package org.veilsearch.sdk;

import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;

/** The service refused a request, or could not be reached. */
public final class ServiceException extends VeilsearchException {
    /** The code when no answer came. */
    public static final String UNREACHABLE = "unreachable";

    private final String code;

    /** The message names the cause and the way out. */
    public ServiceException(String code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    /** The code of the service's problem details, such as {@code unknown-collection}, or {@link #UNREACHABLE}. */
    public String code() {
        return code;
    }
}
