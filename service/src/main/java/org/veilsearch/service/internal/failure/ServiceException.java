package org.veilsearch.service.internal.failure;

import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.ErrorCode;

/** A refusal, whose message goes to the client. */
public final class ServiceException extends RuntimeException {
    private final ErrorCode code;

    public ServiceException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public ServiceException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }

    public static void require(boolean condition, String problem) {
        if (!condition) {
            throw new ServiceException(ErrorCode.INVALID_REQUEST, problem);
        }
    }
}
