package org.veilsearch.service.internal.web;

import jakarta.servlet.http.HttpServletRequest;
import java.lang.reflect.Type;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.RequestBodyAdviceAdapter;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;

/** Bounds every body that is read into memory. */
@RestControllerAdvice
public final class BodyLimit extends RequestBodyAdviceAdapter {
    private final long limit;

    BodyLimit(Settings settings) {
        this.limit = settings.limits().requestSize().toBytes();
    }

    /** Of a body that is streamed, so that it can be refused before it is read. */
    public static long length(HttpServletRequest request) {
        return stated(request.getContentLengthLong(), request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null);
    }

    /** Fails unless the current request may hold a message of this size. */
    public void admit(long length) {
        if (length > limit) {
            throw new ServiceException(
                    ErrorCode.TOO_LARGE,
                    "A request, or a document's text and fields, has up to " + limit + " bytes here; split it");
        }
        HeapBudget.current().hold(length);
    }

    private static long stated(long length, boolean chunked) {
        if (length < 0 || chunked) {
            throw new ServiceException(ErrorCode.LENGTH_REQUIRED, "This route needs a Content-Length");
        }
        return length;
    }

    @Override
    public boolean supports(MethodParameter parameter, Type type, Class<? extends HttpMessageConverter<?>> converter) {
        return true;
    }

    @Override
    public HttpInputMessage beforeBodyRead(
            HttpInputMessage message,
            MethodParameter parameter,
            Type type,
            Class<? extends HttpMessageConverter<?>> converter) {
        admit(stated(
                message.getHeaders().getContentLength(),
                message.getHeaders().containsHeader(HttpHeaders.TRANSFER_ENCODING)));
        return message;
    }
}
