package org.veilsearch.service.internal.access;

import static java.util.Objects.requireNonNull;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Locale;
import java.util.function.BiPredicate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.authorization.AuthorizationManager;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.service.internal.web.BodySpool;
import org.veilsearch.service.internal.web.HeapBudget;
import org.veilsearch.service.internal.web.Problems;

/** Who may call what. A route that is not named here is closed. */
@Configuration(proxyBeanMethods = false)
class AccessRules {
    private static final String COLLECTION = "/v1/collections/{name}";

    @Bean
    SecurityFilterChain routes(
            HttpSecurity http,
            Tokens tokens,
            CreatorTokens creators,
            OidcTokens oidc,
            Throttle throttle,
            HeapBudget heap,
            BodySpool spool,
            AuditLog audit,
            Problems problems) {
        AuthorizationManager<RequestAuthorizationContext> owners = holders(Role.OWNER);
        AuthorizationManager<RequestAuthorizationContext> readers = holders(Role.OWNER, Role.READER);
        return http.authorizeHttpRequests(routes -> {
                    routes.dispatcherTypeMatchers(DispatcherType.ERROR).permitAll();
                    routes.requestMatchers(HttpMethod.GET, "/actuator/health", "/actuator/health/*", "/v3/api-docs")
                            .permitAll();
                    routes.requestMatchers(HttpMethod.GET, "/v1/collections", "/v1/protocol")
                            .authenticated();
                    routes.requestMatchers(HttpMethod.GET, "/actuator/prometheus")
                            .access(only((caller, request) -> caller.admin() || caller.equals(Caller.METRICS)));
                    routes.requestMatchers(
                                    "/v1/backups/**", "/v1/blobs/*", "/v1/restore/*", "/v1/moves/**", "/v1/creators/**")
                            .access(holders());
                    routes.requestMatchers(HttpMethod.GET, COLLECTION + "/documents/room")
                            .access(holders(Role.OWNER, Role.SENDER));
                    routes.requestMatchers(HttpMethod.PUT, COLLECTION)
                            .access(only((caller, request) ->
                                    caller.admin() || caller.creator().isPresent()));
                    routes.requestMatchers(HttpMethod.GET, COLLECTION)
                            .access(holders(Role.OWNER, Role.READER, Role.SENDER));
                    routes.requestMatchers(HttpMethod.POST, COLLECTION + "/documents")
                            .access(holders(Role.OWNER, Role.SENDER));
                    routes.requestMatchers(
                                    HttpMethod.POST,
                                    COLLECTION + "/documents/read",
                                    COLLECTION + "/ledger/receipts/read",
                                    COLLECTION + "/search/*")
                            .access(readers);
                    routes.requestMatchers(
                                    HttpMethod.GET,
                                    COLLECTION + "/documents/**",
                                    COLLECTION + "/segments/*",
                                    COLLECTION + "/manifest",
                                    COLLECTION + "/ledger",
                                    COLLECTION + "/grant")
                            .access(readers);
                    routes.requestMatchers(COLLECTION + "/**").access(owners);
                    routes.anyRequest().denyAll();
                })
                .addFilterBefore(
                        new AdmissionFilter(tokens, creators, oidc, throttle, heap, spool, audit, problems),
                        AnonymousAuthenticationFilter.class)
                .exceptionHandling(failures -> failures.authenticationEntryPoint((request, response, failure) -> {
                            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
                            problems.send(
                                    response,
                                    ErrorCode.UNKNOWN_TOKEN,
                                    "The token is missing, wrong, expired or withdrawn; use one that this service issued");
                        })
                        .accessDeniedHandler((request, response, failure) ->
                                problems.send(response, ErrorCode.FORBIDDEN, refusal(request))))
                // Browsers add no bearer token by themselves, so there is no request to forge.
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .build();
    }

    private static String refusal(HttpServletRequest request) {
        Caller caller = AdmissionFilter.callerOf(request);
        if (!caller.admin() && caller.creator().isPresent()) {
            String wayOut = request.getServletPath().startsWith("/v1/collections/")
                    ? "choose another name, or ask the admin"
                    : "use the admin token for this";
            return "The creator '" + caller.creator().get() + "' may use only its own collections; " + wayOut;
        }
        return caller.admin()
                ? "The service has no such route; see /v3/api-docs"
                : "This token, which has the roles " + caller.roles().toString().toLowerCase(Locale.ROOT)
                        + ", does not allow this; ask for one that does";
    }

    /** Lets in the admin, and these roles of the collection in the path. */
    private static AuthorizationManager<RequestAuthorizationContext> holders(Role... roles) {
        return only((caller, request) -> caller.is(request.getVariables().getOrDefault("name", ""), roles));
    }

    private static AuthorizationManager<RequestAuthorizationContext> only(
            BiPredicate<Caller, RequestAuthorizationContext> allowed) {
        return (authentication, request) ->
                new AuthorizationDecision(requireNonNull(authentication.get()).getPrincipal() instanceof Caller caller
                        && allowed.test(caller, request));
    }
}
