package org.veilsearch.service.internal.web;

import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.transaction.TransactionException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.failure.ServiceException;
import tools.jackson.databind.json.JsonMapper;

/** Turns every failure into RFC 9457 problem details, with a {@code code} for programs. */
@RestControllerAdvice
public final class Problems {
    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    private final JsonMapper json;
    private final MeterRegistry meters;

    Problems(JsonMapper json, MeterRegistry meters) {
        this.meters = meters;
        this.json = json;
    }

    public void send(HttpServletResponse response, ErrorCode code, String detail) throws IOException {
        send(response, code.status(), code, detail);
    }

    @ExceptionHandler
    public void handle(Exception failure, HttpServletResponse response) throws IOException {
        Throwable refusal = failure instanceof HttpMessageNotReadableException unreadable
                ? unreadable.getMostSpecificCause()
                : failure;
        String message = String.valueOf(refusal.getMessage());
        if (failure instanceof ServiceException known) {
            if (known.code().status() >= 500) {
                LOG.error(message);
            }
            send(response, known.code(), message);
        } else if (refusal instanceof VeilsearchException) {
            send(response, ErrorCode.INVALID_REQUEST, message);
        } else if (failure instanceof HttpMessageNotReadableException || failure instanceof TypeMismatchException) {
            send(response, ErrorCode.INVALID_REQUEST, "The request is not as this route expects; see /v3/api-docs");
        } else if (failure instanceof IOException) {
            send(response, ErrorCode.INVALID_REQUEST, "The request broke off, and nothing was stored; send it again");
        } else if (failure instanceof ErrorResponse standard
                && standard.getStatusCode().is4xxClientError()) {
            send(
                    response,
                    standard.getStatusCode().value(),
                    ErrorCode.INVALID_REQUEST,
                    standard.getBody().getDetail() + " See /v3/api-docs");
        } else if (isPassing(failure)) {
            LOG.error(
                    "The catalog does not answer: {}",
                    NestedExceptionUtils.getMostSpecificCause(failure).getMessage());
            send(response, ErrorCode.UNAVAILABLE, "The service cannot reach its catalog; try again");
        } else if (failure instanceof DataAccessException || failure instanceof TransactionException) {
            LOG.error("The catalog failed", failure);
            send(
                    response,
                    ErrorCode.STORAGE_FAILED,
                    "The service's catalog failed; its operator must check its log and its disk");
        } else {
            LOG.error("A request failed", failure);
            send(response, ErrorCode.INTERNAL, "The service failed; its operator will find the cause in its log");
        }
    }

    /** A lost connection, a deadlock or a server that is stopping, by the SQL standard's classes of errors. */
    private static boolean isPassing(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> cause instanceof SQLTransientException
                        || (cause instanceof SQLException sql
                                && (String.valueOf(sql.getSQLState()).matches("(08|40|57P|533).*")
                                        || "Connection is closed".equals(sql.getMessage()))));
    }

    private void send(HttpServletResponse response, int status, ErrorCode code, String detail) throws IOException {
        if (response.isCommitted()) {
            // Too late for a status. Failing makes the container cut the connection, which the client notices.
            throw new IOException(detail);
        }
        response.resetBuffer();
        response.setStatus(status);
        meters.counter("veilsearch.problems", "code", code.wireName()).increment();
        if (code == ErrorCode.TOO_MANY_REQUESTS || code == ErrorCode.UNAVAILABLE) {
            response.setIntHeader(HttpHeaders.RETRY_AFTER, 1);
        }
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        byte[] body = json.writeValueAsBytes(new Problem(
                "urn:veilsearch:problem:" + code.wireName(),
                HttpStatus.valueOf(status).getReasonPhrase(),
                status,
                detail,
                code.wireName()));
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }

    record Problem(String type, String title, int status, String detail, String code) {}
}
