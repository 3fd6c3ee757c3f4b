package org.veilsearch.service.internal.access;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpHeaders;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.web.BodySpool;
import org.veilsearch.service.internal.web.HeapBudget;
import org.veilsearch.service.internal.web.Problems;

/** Finds out who calls, holds them to their limits, and notes what came of it. {@link AccessRules} then decides. */
record AdmissionFilter(
        Tokens tokens,
        CreatorTokens creators,
        OidcTokens oidc,
        Throttle throttle,
        HeapBudget heap,
        BodySpool spool,
        AuditLog audit,
        Problems problems)
        implements Filter {
    private static final String BEARER = "Bearer ";
    private static final Pattern ROUTE = Pattern.compile("/v1/collections/([^/]+)(/search/.*)?.*");

    /** The caller of a request that has passed this filter with a valid token. */
    static Caller callerOf(HttpServletRequest request) {
        return (Caller) request.getAttribute(Caller.class.getName());
    }

    @Override
    public void doFilter(ServletRequest given, ServletResponse answer, FilterChain chain)
            throws IOException, ServletException {
        BodySpool.Request request = spool.wrap((HttpServletRequest) given);
        HttpServletResponse response = (HttpServletResponse) answer;
        if (request.getDispatcherType() != DispatcherType.REQUEST) {
            chain.doFilter(given, response);
            return;
        }
        Optional<Caller> caller = Optional.empty();
        Runnable done = () -> {};
        try (request) {
            caller = identify(request);
            if (caller.isPresent()) {
                done = admit(request, caller.get());
            }
            chain.doFilter(request, response);
        } catch (ServiceException | DataAccessException e) {
            problems.handle(e, response);
        } finally {
            done.run();
            audit.record(request, caller, response.getStatus());
        }
    }

    private Optional<Caller> identify(HttpServletRequest request) {
        Matcher route = ROUTE.matcher(request.getServletPath());
        return Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(header -> header.substring(BEARER.length()).strip())
                .flatMap(token ->
                        tokens.holder(token).or(() -> creators.holder(token)).or(() -> oidc.holder(token)))
                .map(caller -> route.matches() ? creators.withRoleIn(route.group(1), caller) : caller);
    }

    /** Whoever is no more than a sender where the request goes is limited as one. */
    private Runnable admit(BodySpool.Request request, Caller caller) {
        Matcher route = ROUTE.matcher(request.getServletPath());
        boolean sender = route.matches()
                ? !caller.is(route.group(1), Role.OWNER, Role.READER)
                : !caller.admin()
                        && caller.creator().isEmpty()
                        && caller.roles().values().stream().allMatch(Role.SENDER::equals);
        boolean search = route.matches() && route.group(2) != null;
        Runnable release;
        HeapBudget.Account account;
        if (sender) {
            release = throttle.admitSender(caller, request.getRemoteAddr());
            account = heap.openForSender(request);
        } else if (caller.grant().isPresent()) {
            release = throttle.admitRecipient(caller, request.getRemoteAddr(), search);
            account = heap.openForRecipient(request);
        } else {
            release = throttle.admit(caller, search);
            account = heap.open();
        }
        request.setAttribute(HeapBudget.Account.class.getName(), account);
        request.setAttribute(Caller.class.getName(), caller);
        SecurityContextHolder.getContext()
                .setAuthentication(new PreAuthenticatedAuthenticationToken(caller, "", List.of()));
        return () -> {
            account.close();
            release.run();
        };
    }
}
