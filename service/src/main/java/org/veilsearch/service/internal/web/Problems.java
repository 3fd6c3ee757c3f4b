package org.veilsearch.service.internal.web;

import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.catalina.connector.ClientAbortException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.transaction.TransactionException;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.catalog.SqlStates;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.web.internal.ErrorAnswers;
import org.veilsearch.web.internal.Refusal;

/** Says what each failure means to a caller of the service, and counts the answers by their codes. */
@RestControllerAdvice
public final class Problems extends ErrorAnswers {

    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    private final MeterRegistry meters;

    Problems(MeterRegistry meters) {
        super("/v3/api-docs", "The service failed; its operator will find the cause in its log");
        this.meters = meters;
    }

    public void send(HttpServletResponse response, ErrorCode code, String detail) throws IOException {
        send(new Refusal(code, detail), response);
    }

    @Override
    protected void send(Refusal refusal, HttpServletResponse response) throws IOException {
        meters.counter("veilsearch.problems", "code", refusal.code()).increment();
        super.send(refusal, response);
    }

    @Override
    protected Refusal explain(Exception failure) {
        Throwable root = NestedExceptionUtils.getMostSpecificCause(failure);
        Throwable cause = failure instanceof HttpMessageNotReadableException ? root : failure;
        String message = String.valueOf(cause.getMessage());
        if (failure instanceof ServiceException known) {
            if (known.code().status() >= 500) {
                LOG.error(message);
            }
            return new Refusal(known.code(), message);
        } else if (cause instanceof VeilsearchException) {
            return Refusal.invalid(message);
        } else if (failure instanceof HttpMessageNotReadableException || failure instanceof TypeMismatchException) {
            return Refusal.invalid("The request is not as this route expects; see /v3/api-docs");
        } else if (failure instanceof IOException
                || (failure instanceof UncheckedIOException && failure.getCause() instanceof ClientAbortException)) {
            return Refusal.invalid("The request broke off, and nothing was stored; send it again");
        } else if (SqlStates.isReadOnly(failure)) {
            LOG.error("The catalog is read-only; veilsearch.catalog.url must lead to the primary server");
            return new Refusal(
                    ErrorCode.UNAVAILABLE, "The service's catalog is read-only, as during a failover; try again");
        } else if (SqlStates.isTransient(failure)) {
            LOG.error("The catalog does not answer: {}", root.toString());
            return new Refusal(ErrorCode.UNAVAILABLE, "The service cannot reach its catalog; try again");
        } else if (failure instanceof DataAccessException || failure instanceof TransactionException) {
            LOG.error("The catalog failed", failure);
            return new Refusal(
                    ErrorCode.STORAGE_FAILED,
                    "The service's catalog failed; its operator must check its log and its disk");
        }
        return super.explain(failure);
    }

    /** The form of an error answer, for the OpenAPI description. */
    record Problem(String type, String title, int status, String detail, String code) {}
}
