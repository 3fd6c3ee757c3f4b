package org.veilsearch.service.internal.access;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtClaimValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.stereotype.Component;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;

/** Signed tokens of an OpenID provider. One claim lists roles: {@code admin}, or such as {@code reader:cases}. */
@Component
final class OidcTokens {
    static final String ID_PREFIX = "oidc:";

    private static final Logger LOG = LoggerFactory.getLogger(OidcTokens.class);
    private static final Pattern ROLE = Pattern.compile("(owner|reader|sender):(.+)");
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final String claim;
    private final @Nullable JwtDecoder decoder;

    OidcTokens(Settings settings, Clock clock) {
        this.claim = settings.oidc().claim();
        this.decoder = settings.oidc().issuer() == null ? null : decoder(settings.oidc(), clock);
    }

    Optional<Caller> holder(String token) {
        if (decoder == null || !token.contains(".")) {
            return Optional.empty();
        }
        try {
            return Optional.of(caller(decoder.decode(token)));
        } catch (BadJwtException e) {
            return Optional.empty();
        } catch (JwtException e) {
            LOG.error("The identity provider's keys cannot be fetched: {}", e.getMessage());
            throw new ServiceException(
                    ErrorCode.UNAVAILABLE, "The service cannot reach its identity provider; try again");
        }
    }

    /** Of two roles in one collection, the one that is listed first in {@link Role} counts. */
    private Caller caller(Jwt token) {
        Object given = token.getClaims().get(claim);
        List<String> names = given instanceof Collection<?> list
                ? list.stream().map(String::valueOf).toList()
                : List.of(Objects.toString(given, "").split(" "));
        Map<String, Role> roles = new HashMap<>();
        names.stream()
                .map(ROLE::matcher)
                .filter(Matcher::matches)
                .forEach(role -> roles.merge(
                        role.group(2),
                        Role.valueOf(role.group(1).toUpperCase(Locale.ROOT)),
                        (a, b) -> a.compareTo(b) < 0 ? a : b));
        String subject = String.valueOf(token.getSubject()).replaceAll("\\p{Cc}", " ");
        return new Caller(
                ID_PREFIX + subject,
                ID_PREFIX + subject,
                subject,
                names.contains("admin"),
                roles,
                Optional.empty(),
                Optional.empty(),
                requireNonNull(token.getExpiresAt()).toEpochMilli());
    }

    /** Spring Security takes its time-outs only through the older client. */
    @SuppressWarnings("removal")
    private static JwtDecoder decoder(Settings.Oidc settings, Clock clock) {
        SimpleClientHttpRequestFactory requests = new SimpleClientHttpRequestFactory();
        requests.setConnectTimeout(TIMEOUT);
        requests.setReadTimeout(TIMEOUT);
        String issuer = requireNonNull(settings.issuer());
        NimbusJwtDecoder decoder;
        try {
            decoder = (settings.keysUrl() == null
                            ? NimbusJwtDecoder.withIssuerLocation(issuer)
                            : NimbusJwtDecoder.withJwkSetUri(settings.keysUrl().toString()))
                    .jwsAlgorithms(allowed -> allowed.addAll(EnumSet.allOf(SignatureAlgorithm.class)))
                    .restOperations(new org.springframework.web.client.RestTemplate(requests))
                    .validateType(false)
                    .build();
        } catch (RuntimeException e) {
            throw new VeilsearchException(
                    "The identity provider does not describe itself; check veilsearch.oidc.issuer, or set veilsearch.oidc.keys-url",
                    e);
        }
        JwtTimestampValidator times = new JwtTimestampValidator();
        times.setClock(clock);
        decoder.setJwtValidator(new DelegatingOAuth2TokenValidator<>(
                times,
                new JwtIssuerValidator(issuer),
                new JwtAudienceValidator(requireNonNull(settings.audience())),
                new JwtClaimValidator<>("exp", Objects::nonNull),
                new JwtClaimValidator<>("sub", Objects::nonNull)));
        return decoder;
    }
}
