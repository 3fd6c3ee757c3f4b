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
        // A load balancer asks under the machine's address, and the answer tells another site nothing.
        if (!Addresses.isLoopback(host)
                && !isListed(host)
                && !request.getServletPath().equals(HealthRoute.PATH)) {
            String detail = "The gateway does not answer under this name; use localhost, or start it with --host NAME";
            problems.handle(new Refusal(403, "foreign-host", detail), response);
        } else if (isFromAnotherSite(request)) {
            String detail =
                    "Other websites cannot use the gateway; call it from your own server. If this is its own page behind a proxy,"
                            + " start it with --host NAME, or NAME:PORT, as the browser's address has it";
            problems.handle(new Refusal(403, "foreign-origin", detail), response);
        } else {
            chain.doFilter(request, response);
        }
    }

    private boolean isListed(String host) {
        return settings.hosts().stream()
                .anyMatch(listed -> listed.replaceFirst(":\\d+$", "").equalsIgnoreCase(host));
    }

    /**
     * Another site may only link to the page. A browser says where a request comes from only to HTTPS and loopback addresses,
     * where no foreign name can stand for ours, and no page can forge that header. Elsewhere the origin decides.
     */
    private boolean isFromAnotherSite(HttpServletRequest request) {
        String site = Objects.requireNonNullElse(request.getHeader("Sec-Fetch-Site"), "none");
        boolean reading = request.getMethod().equals("GET");
        if (!site.equals("none")) {
            return !site.equals("same-origin")
                    && !(reading && request.getServletPath().equals("/"));
        }
        // The page's scripts are public, and must load if it is to show why it is refused.
        boolean script = reading && request.getServletPath().matches("/[a-z]+\\.js");
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        return origin != null
                && !script
                && !isOwn(origin, Objects.requireNonNullElse(request.getHeader(HttpHeaders.HOST), ""));
    }

    /**
     * A proxy may have ended TLS, so the scheme is not compared. It may also have replaced the Host header or dropped its port,
     * and then the origin must be a listed name, with its port if it has one.
     */
    private boolean isOwn(String origin, String host) {
        String authority = origin.replaceFirst("^https?://", "");
        boolean otherPort = host.regionMatches(true, 0, authority + ":", 0, authority.length() + 1);
        return authority.equalsIgnoreCase(host)
                || (!otherPort && settings.hosts().stream().anyMatch(authority::equalsIgnoreCase));
    }
}
