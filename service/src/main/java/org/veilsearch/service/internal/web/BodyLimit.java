package org.veilsearch.service.internal.web;

import java.lang.reflect.Type;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.RequestBodyAdviceAdapter;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.service.internal.ServiceException;

/** Bounds every body that is read into memory. */
@RestControllerAdvice
final class BodyLimit extends RequestBodyAdviceAdapter {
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
        long length = message.getHeaders().getContentLength();
        if (length < 0 || message.getHeaders().containsHeader(HttpHeaders.TRANSFER_ENCODING)) {
            throw new ServiceException(ErrorCode.LENGTH_REQUIRED, "This route needs a Content-Length");
        }
        if (length > Limits.MESSAGE_BYTES) {
            throw new ServiceException(
                    ErrorCode.TOO_LARGE,
                    "This route takes up to " + (Limits.MESSAGE_BYTES >> 20) + " MiB; split the request");
        }
        return message;
    }
}
