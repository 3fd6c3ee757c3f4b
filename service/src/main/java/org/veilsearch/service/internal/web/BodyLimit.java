package org.veilsearch.service.internal.web;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.failure.ServiceException;

/** Charges every body that a route reads into memory to the request's heap account, before it is read. */
@Component
public final class BodyLimit implements HandlerInterceptor, WebMvcConfigurer {
    /** The length that a body must state, so that it can be refused before it is read. */
    public static long length(HttpServletRequest request) {
        if (request.getContentLengthLong() < 0 || request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null) {
            throw new ServiceException(ErrorCode.LENGTH_REQUIRED, "This route needs a Content-Length");
        }
        return request.getContentLengthLong();
    }

    @Override
    public void addInterceptors(InterceptorRegistry interceptors) {
        interceptors.addInterceptor(this);
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
            throws IOException {
        if (handler instanceof HandlerMethod route
                && Stream.of(route.getMethodParameters())
                        .anyMatch(each -> each.hasParameterAnnotation(RequestBody.class))
                && !request.getInputStream().isFinished()) {
            ((HeapBudget.Account) request.getAttribute(HeapBudget.Account.class.getName()))
                    .holdMessage(length(request));
        }
        return true;
    }
}
