package org.veilsearch.gateway.internal;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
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
import org.veilsearch.sdk.UnsupportedQueryException;
import tools.jackson.databind.json.JsonMapper;

/** Turns every failure into RFC 9457 problem details, with a {@code code} for programs. */
@RestControllerAdvice
final class Problems {
    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);
    private static final int BAD_GATEWAY = 502;
    private static final Set<ErrorCode> PASSED_ON =
            Set.of(ErrorCode.UNKNOWN_COLLECTION, ErrorCode.COLLECTION_EXISTS, ErrorCode.FORBIDDEN, ErrorCode.TOO_LARGE);

    @ExceptionHandler
    void send(Exception failure, HttpServletResponse response) throws IOException {
        Refusal refusal = explain(failure);
        if (response.isCommitted()) {
            // Too late for a status. Failing makes the container cut the connection, which the client notices.
            throw new IOException(refusal.getMessage());
        }
        Map<String, Object> problem = new LinkedHashMap<>();
        problem.put("type", "urn:veilsearch:problem:" + refusal.code);
        problem.put("title", HttpStatus.valueOf(refusal.status).getReasonPhrase());
        problem.put("status", refusal.status);
        problem.put("detail", String.valueOf(refusal.getMessage()));
        problem.put("code", refusal.code);
        if (failure instanceof QuerySyntaxException syntax) {
            problem.put("position", syntax.position());
        }
        byte[] body = JsonMapper.shared().writeValueAsBytes(problem);
        response.reset();
        BrowserGuard.addHeaders(response, false);
        response.setStatus(refusal.status);
        if (refusal.status == HttpStatus.UNAUTHORIZED.value()) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }

    private static Refusal explain(Exception failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof Refusal refusal) {
            return refusal;
        } else if (failure instanceof VeilsearchException known) {
            return explain(known, message);
        } else if (failure instanceof TypeMismatchException mismatch) {
            return Refusal.invalid("The parameter " + mismatch.getPropertyName() + " has the wrong form; see /docs");
        } else if (failure instanceof NoResourceFoundException) {
            return new Refusal(
                    404,
                    "invalid-request",
                    "This is the gateway, and it has no such route; see /docs, or call the service's address for /v1");
        } else if (failure instanceof ErrorResponse standard
                && standard.getStatusCode().is4xxClientError()) {
            return new Refusal(
                    standard.getStatusCode().value(),
                    "invalid-request",
                    standard.getBody().getDetail() + " See /docs");
        } else if (failure instanceof IOException io) {
            return Refusal.invalid("The request cannot be read (" + DurableFiles.reason(io)
                    + "), and nothing was stored; send it again");
        }
        LOG.error("A request failed", failure);
        return new Refusal(500, "internal", "The gateway failed; its log has the cause");
    }

    private static Refusal explain(VeilsearchException failure, String message) {
        if (failure instanceof ServiceException service) {
            return ErrorCode.ofWireName(service.code())
                    .filter(PASSED_ON::contains)
                    .map(code -> new Refusal(code.status(), code.wireName(), message))
                    .orElseGet(() -> new Refusal(BAD_GATEWAY, "service-failed", message));
        } else if (failure instanceof NoSuchDocumentException) {
            return new Refusal(404, "unknown-document", message);
        } else if (failure instanceof QuerySyntaxException) {
            return new Refusal(400, "query-syntax", message);
        } else if (failure instanceof InvalidMessageException) {
            return Refusal.invalid(message);
        } else if (failure instanceof UnsupportedQueryException) {
            return new Refusal(422, "unsupported-query", message);
        } else if (failure instanceof WrongKeyException) {
            return new Refusal(403, "wrong-key", message);
        } else if (failure instanceof RollbackException) {
            return new Refusal(BAD_GATEWAY, "rollback", message);
        } else if (failure instanceof DamagedDataException) {
            return new Refusal(BAD_GATEWAY, "damaged-object", message);
        }
        return new Refusal(422, "not-possible", message);
    }
}
