package org.veilsearch.gateway.internal;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import org.springframework.beans.TypeMismatchException;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.servlet.resource.NoResourceFoundException;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.InvalidMessageException;
import org.veilsearch.sdk.NoSuchDocumentException;
import org.veilsearch.sdk.QuerySyntaxException;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.StaleVersionException;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.web.internal.ErrorAnswers;
import org.veilsearch.web.internal.Refusal;

/** Says what each failure means to a caller of the gateway. */
@RestControllerAdvice
final class Problems extends ErrorAnswers {
    /** The service's refusals that the gateway's caller can mend. Any other means that the service failed. */
    private static final Set<ErrorCode> PASSED_ON =
            Set.of(ErrorCode.UNKNOWN_COLLECTION, ErrorCode.COLLECTION_EXISTS, ErrorCode.FORBIDDEN, ErrorCode.TOO_LARGE);

    Problems() {
        super("/docs", "The gateway failed; its log has the cause");
    }

    @Override
    protected Refusal explain(Exception failure) {
        if (failure instanceof VeilsearchException known) {
            return explainSdkFailure(known);
        } else if (failure instanceof TypeMismatchException mismatch) {
            String form = mismatch.getRequiredType() == boolean.class || mismatch.getRequiredType() == Boolean.class
                    ? "true or false"
                    : "a whole number";
            return Refusal.invalid("The parameter " + mismatch.getPropertyName() + " has the wrong form; give " + form);
        } else if (failure instanceof NoResourceFoundException) {
            String detail =
                    "This is the gateway, and it has no such route; see /docs, or call the service's address for /v1";
            return new Refusal(404, "invalid-request", detail);
        } else if (failure instanceof IOException io) {
            return Refusal.invalid("The request cannot be read (" + DurableFiles.reason(io)
                    + "), and nothing was stored; send it again");
        }
        return super.explain(failure);
    }

    @Override
    protected void send(Refusal refusal, HttpServletResponse response) throws IOException {
        Tracing.report(response);
        super.send(refusal, response);
    }

    static Refusal explainSdkFailure(VeilsearchException failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof ServiceException service) {
            return ErrorCode.ofWireName(service.code())
                    .filter(PASSED_ON::contains)
                    .map(code -> new Refusal(code, message))
                    .orElseGet(() -> new Refusal(502, "service-failed", message));
        } else if (failure instanceof NoSuchDocumentException) {
            return new Refusal(404, "unknown-document", message);
        } else if (failure instanceof StaleVersionException) {
            return new Refusal(412, "stale-version", message);
        } else if (failure instanceof QuerySyntaxException syntax) {
            Refusal refusal = new Refusal(400, "query-syntax", message);
            refusal.getBody().setProperty("position", syntax.position());
            return refusal;
        } else if (failure instanceof InvalidMessageException) {
            return Refusal.invalid(message);
        } else if (failure instanceof UnsupportedQueryException) {
            return new Refusal(422, "unsupported-query", message);
        } else if (failure instanceof WrongKeyException) {
            return new Refusal(403, "wrong-key", message);
        } else if (failure instanceof RollbackException) {
            return new Refusal(502, "rollback", message);
        } else if (failure instanceof DamagedDataException) {
            return new Refusal(502, "damaged-object", message);
        }
        return new Refusal(422, "not-possible", message);
    }
}
