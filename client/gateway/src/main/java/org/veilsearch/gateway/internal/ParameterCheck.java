package org.veilsearch.gateway.internal;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.format.FormatterRegistry;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.veilsearch.web.internal.Refusal;

/** Refuses the parameters that a route would ignore or misread, since a misspelt filter would otherwise find too much. */
@Component
final class ParameterCheck implements WebMvcConfigurer, HandlerInterceptor {

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    /** Spring would split the only value of a list at its commas. */
    @Override
    public void addFormatters(FormatterRegistry registry) {
        registry.removeConvertible(String.class, Collection.class);
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (handler instanceof HandlerMethod route && TokenCheck.isOurs(route)) {
            Map<String, Boolean> repeatable = new LinkedHashMap<>();
            Arrays.stream(route.getMethod().getParameters())
                    .filter(parameter -> parameter.isAnnotationPresent(RequestParam.class))
                    .forEach(parameter -> repeatable.put(parameter.getName(), parameter.getType() == List.class));
            parametersOf(request).forEach((name, values) -> {
                if (!repeatable.containsKey(name)) {
                    String known =
                            repeatable.isEmpty() ? "it takes none" : "use " + String.join(", ", repeatable.keySet());
                    throw Refusal.invalid("This route has no parameter " + JsonBodies.quoted(name) + "; " + known);
                } else if (values.length > 1 && !repeatable.get(name)) {
                    throw Refusal.invalid(
                            "The parameter " + JsonBodies.quoted(name) + " is given more than once; give it one value");
                }
            });
        }
        return true;
    }

    private static Map<String, String[]> parametersOf(HttpServletRequest request) {
        try {
            return request.getParameterMap();
        } catch (IllegalStateException e) {
            // The container's own message would quote the query into the log.
            throw Refusal.invalid(
                    "The parameters cannot be read; percent-encode them as UTF-8, and send up to 10,000 of them in 2 MB");
        }
    }
}
