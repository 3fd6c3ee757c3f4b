package org.veilsearch.web.internal;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.converter.json.ProblemDetailJacksonMixin;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.veilsearch.protocol.internal.ErrorCode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Answers every failure of a route or a filter with a {@link Refusal}. Each server extends it with its own failures.
 *
 * <p>Spring's {@code ResponseEntityExceptionHandler} is not used: it does not serve filters, and it ignores a failure in
 * the middle of an answer, so that a part of a stream would pass for the whole.
 */
public abstract class ErrorAnswers {
    private static final JsonMapper JSON = JsonMapper.builder()
            .addMixIn(ProblemDetail.class, ProblemDetailJacksonMixin.class)
            .build();

    private final String routesPage;
    private final String faultDetail;

    /**
     * Takes the words in which one server differs from another.
     *
     * @param routesPage the path at which the server describes its routes
     * @param faultDetail what a caller is told of a fault in the server, whose cause only the log gets
     */
    protected ErrorAnswers(String routesPage, String faultDetail) {
        this.routesPage = routesPage;
        this.faultDetail = faultDetail;
    }

    @ExceptionHandler
    public void handle(Exception failure, HttpServletResponse response) throws IOException {
        send(failure instanceof Refusal refusal ? refusal : explain(failure), response);
    }

    /** Explains Spring's own refusals, such as of a wrong method, and takes anything else for a fault. */
    protected Refusal explain(Exception failure) {
        if (failure instanceof ErrorResponse standard
                && standard.getStatusCode().is4xxClientError()) {
            String detail = standard.getBody().getDetail() + " See " + routesPage;
            return new Refusal(standard.getStatusCode().value(), ErrorCode.INVALID_REQUEST.wireName(), detail);
        }
        LoggerFactory.getLogger(getClass()).error("A request failed", failure);
        return new Refusal(ErrorCode.INTERNAL, faultDetail);
    }

    protected void send(Refusal refusal, HttpServletResponse response) throws IOException {
        ProblemDetail problem = refusal.getBody();
        if (response.isCommitted()) {
            // The status has been sent. Failing makes the container cut the connection, which the client notices.
            throw new IOException(problem.getDetail());
        }
        response.resetBuffer();
        response.setStatus(problem.getStatus());
        switch (problem.getStatus()) {
            case 401 -> response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            case 429, 503 -> response.setIntHeader(HttpHeaders.RETRY_AFTER, 1);
            default -> {}
        }
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        byte[] body = JSON.writeValueAsBytes(problem);
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }
}
