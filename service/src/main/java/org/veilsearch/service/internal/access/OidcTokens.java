package org.veilsearch.service.internal.access;

import static java.util.Objects.requireNonNull;

import io.github.bucket4j.Bucket;
import java.io.IOException;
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
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2Error;
import org.springframework.security.oauth2.core.OAuth2ErrorCodes;
import org.springframework.security.oauth2.core.OAuth2TokenValidatorResult;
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
import org.springframework.util.StringUtils;
import org.veilsearch.protocol.internal.CreatorMessages;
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
    private static final Pattern CREATOR = Pattern.compile("creator:(" + CreatorMessages.NAME + ")");
    private static final Set<String> CLAIMS_OF_ID_TOKENS = Set.of("nonce", "at_hash", "c_hash", "s_hash");
    private static final int LONGEST_REASON = 300;

    /** Anyone can send a bad token, so only ten reasons a minute reach the log. */
    private final Bucket loggedRefusals = Bucket.builder()
            .addLimit(limit -> limit.capacity(10).refillGreedy(10, Duration.ofMinutes(1)))
            .build();

    private final String claim;
    private final @Nullable JwtDecoder decoder;

    OidcTokens(Settings settings, Clock clock) throws IOException {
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
            if (loggedRefusals.tryConsume(1)) {
                String reason = String.valueOf(e.getMessage()).replaceAll("\\p{Cc}", " ");
                LOG.info("A provider's token is refused: {}", StringUtils.truncate(reason, LONGEST_REASON));
            }
            return Optional.empty();
        } catch (JwtException e) {
            LOG.error("The identity provider's keys cannot be fetched: {}", e.getMessage());
            throw new ServiceException(
                    ErrorCode.UNAVAILABLE, "The service cannot reach its identity provider; try again");
        }
    }

    /** Of two roles in one collection, the one that is listed first in {@link Role} counts. */
    private Caller caller(Jwt token) {
        Object given = claimAt(token.getClaims(), claim);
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
                        requireNonNull(token.getExpiresAt()).toEpochMilli())
                .asCreator(names.stream()
                        .map(CREATOR::matcher)
                        .filter(Matcher::matches)
                        .map(role -> role.group(1))
                        .sorted()
                        .findFirst());
    }

    /** A claim's own name may have dots, as a URL does. Failing that, a dot leads into an object. */
    private static @Nullable Object claimAt(Map<?, ?> claims, String path) {
        Object found = claims.get(path);
        for (int dot = path.indexOf('.'); found == null && dot >= 0; dot = path.indexOf('.', dot + 1)) {
            if (claims.get(path.substring(0, dot)) instanceof Map<?, ?> inner) {
                found = claimAt(inner, path.substring(dot + 1));
            }
        }
        return found;
    }

    /**
     * An ID token tells an application who signed in, and travels where a credential must not. The kind is named by RFC 9068's
     * header, Keycloak's {@code typ} or Cognito's {@code token_use}, and otherwise shows in the claims.
     */
    private static OAuth2TokenValidatorResult requireAccessToken(Jwt token) {
        Object kind = token.getClaims().getOrDefault("typ", token.getClaims().get("token_use"));
        boolean access = String.valueOf(token.getHeaders().get("typ")).matches("(?i)(application/)?at\\+jwt")
                || (kind == null
                        ? CLAIMS_OF_ID_TOKENS.stream().noneMatch(token::hasClaim)
                        : kind.toString().matches("(?i)bearer|access"));
        return access
                ? OAuth2TokenValidatorResult.success()
                : OAuth2TokenValidatorResult.failure(new OAuth2Error(
                        OAuth2ErrorCodes.INVALID_TOKEN,
                        "It is an ID token or another kind, and no access token",
                        null));
    }

    private static JwtDecoder decoder(Settings.Oidc settings, Clock clock) throws IOException {
        String issuer = requireNonNull(settings.issuer());
        NimbusJwtDecoder decoder = NimbusJwtDecoder.withJwkSource(new ProviderKeys(settings))
                .jwsAlgorithms(allowed -> allowed.addAll(EnumSet.allOf(SignatureAlgorithm.class)))
                .jwtProcessorCustomizer(processor -> processor.setJWSTypeVerifier((type, context) -> {}))
                .build();
        JwtTimestampValidator times = new JwtTimestampValidator();
        times.setClock(clock);
        decoder.setJwtValidator(new DelegatingOAuth2TokenValidator<>(
                times,
                OidcTokens::requireAccessToken,
                new JwtIssuerValidator(issuer),
                new JwtAudienceValidator(requireNonNull(settings.audience())),
                new JwtClaimValidator<>("exp", Objects::nonNull),
                new JwtClaimValidator<>("sub", Objects::nonNull)));
        return decoder;
    }
}
