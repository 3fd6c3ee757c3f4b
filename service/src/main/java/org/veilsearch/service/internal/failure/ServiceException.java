package org.veilsearch.service.internal.failure;

import org.veilsearch.protocol.internal.ErrorCode;

/** A refusal, whose message goes to the client. */
public final class ServiceException extends RuntimeException {
    private final ErrorCode code;

    public ServiceException(ErrorCode code, String message) {
        super(message);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }

    public static ServiceException busy(String reason) {
        return new ServiceException(ErrorCode.TOO_MANY_REQUESTS, reason + "; try again in a moment");
    }

    public static void require(boolean condition, String problem) {
        if (!condition) {
            throw new ServiceException(ErrorCode.INVALID_REQUEST, problem);
        }
    }
}
