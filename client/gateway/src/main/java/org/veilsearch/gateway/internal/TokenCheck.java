package org.veilsearch.gateway.internal;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.web.internal.Refusal;

/** Asks for a token on every route of ours but the health check, whatever its path, and holds it to the collection that the route names. */
@Component
record TokenCheck(GatewayTokens tokens) implements WebMvcConfigurer, HandlerInterceptor {
    static final String PERMIT = "permit";

    private static final Set<Class<?>> OPEN_TO_LIMITED_TOKENS = Set.of(CollectionRoutes.class, OwnTokenRoute.class);
    private static final String BEARER = "Bearer ";
    private static final String NO_TOKEN =
            "The token is missing, wrong or withdrawn; send the gateway's as Authorization: Bearer TOKEN";

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this).order(-1);
    }

    static boolean isOurs(HandlerMethod route) {
        return route.getBeanType().getPackage().equals(TokenCheck.class.getPackage());
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (handler instanceof HandlerMethod route && isOurs(route) && route.getBeanType() != HealthRoute.class) {
            Permit permit = Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                    .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                    .flatMap(header ->
                            tokens.permitOf(header.substring(BEARER.length()).strip()))
                    .orElseThrow(() -> new Refusal(ErrorCode.UNKNOWN_TOKEN, NO_TOKEN));
            if (!route.getBeanType().isAnnotationPresent(MainTokenOnly.class)
                    && request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE) instanceof Map<?, ?> path
                    && path.get("collection") instanceof String name) {
                permit.require(name, !Set.of("GET", "HEAD").contains(request.getMethod()));
            } else if (!OPEN_TO_LIMITED_TOKENS.contains(route.getBeanType()) && !permit.isMain()) {
                throw new Refusal(ErrorCode.FORBIDDEN, "Only the gateway's main token may do this");
            }
            request.setAttribute(PERMIT, permit);
        }
        return true;
    }
}
