package org.veilsearch.gateway.internal;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.veilsearch.sdk.internal.address.Addresses;
import org.veilsearch.web.internal.Refusal;

/**
 * Keeps other websites out. The token is never a cookie, so a forged request has none; these checks are a second wall,
 * and the one on the Host header stops a foreign name that has been pointed at this machine.
 */
@Component
final class BrowserGuard extends OncePerRequestFilter {
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; ";
    private static final String FOR_OUR_PAGE = "style-src 'self'; img-src 'self'; require-trusted-types-for 'script'";
    /** Swagger UI styles its elements inline. It shows no document. */
    private static final String FOR_SWAGGER_UI = "style-src 'self' 'unsafe-inline'; img-src 'self' data:";

    private final GatewaySettings settings;
    private final Problems problems;

    BrowserGuard(GatewaySettings settings, Problems problems) {
        this.settings = settings;
        this.problems = problems;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        boolean swaggerUi = request.getServletPath().startsWith("/swagger-ui/");
        response.setHeader("Content-Security-Policy", POLICY + (swaggerUi ? FOR_SWAGGER_UI : FOR_OUR_PAGE));
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Referrer-Policy", "no-referrer");
        response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
        response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        String host = request.getServerName();
        if (!Addresses.isLoopback(host) && settings.hosts().stream().noneMatch(host::equalsIgnoreCase)) {
            String detail = "The gateway does not answer under this name; use localhost, or start it with --host NAME";
            problems.handle(new Refusal(403, "foreign-host", detail), response);
        } else if (isFromAnotherSite(request)) {
            String detail = "Other websites cannot use the gateway; call it from your own server";
            problems.handle(new Refusal(403, "foreign-origin", detail), response);
        } else {
            chain.doFilter(request, response);
        }
    }

    /** Another site may only link to the page. The origin's scheme is not compared, since a proxy may have ended TLS. */
    private static boolean isFromAnotherSite(HttpServletRequest request) {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        String site = Objects.requireNonNullElse(request.getHeader("Sec-Fetch-Site"), "none");
        boolean followedLink =
                request.getMethod().equals("GET") && request.getServletPath().equals("/");
        return (origin != null
                        && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.getHeader(HttpHeaders.HOST)))
                || (!site.equals("none") && !site.equals("same-origin") && !followedLink);
    }
}
