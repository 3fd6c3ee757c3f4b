package org.veilsearch.service.internal.access;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.jose.util.Resource;
import com.nimbusds.jose.util.ResourceRetriever;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.service.internal.settings.Settings;

/**
 * The identity provider's signing keys. They are fetched every five minutes, and for a key id that is not among them, but
 * at most twice in 30 seconds, since anyone can send such an id.
 */
final class ProviderKeys implements JWKSource<SecurityContext> {
    private static final Logger LOG = LoggerFactory.getLogger(ProviderKeys.class);
    private static final int TIMEOUT_MILLIS = 5000;
    private static final int LARGEST_ANSWER = 1 << 20;

    /** Bounded, because a key that the provider withdrew during its outage counts until then. */
    private static final Duration LONGEST_OUTAGE = Duration.ofDays(1);

    private final ResourceRetriever web = new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, LARGEST_ANSWER);
    private final String issuer;
    private final JWKSource<SecurityContext> cached;
    private volatile boolean known;

    /** Wrong settings stop the start. A provider that is away does not, so the service's own tokens go on working. */
    ProviderKeys(Settings.Oidc settings) throws IOException {
        issuer = requireNonNull(settings.issuer());
        URI keys = settings.keysUrl();
        URI description = URI.create(issuer.replaceAll("/$", "") + "/.well-known/openid-configuration");
        cached = (keys == null
                        ? JWKSourceBuilder.create(description.toURL(), this::discover)
                        : JWKSourceBuilder.create(keys.toURL(), web))
                .refreshAheadCache(false)
                .outageTolerant(
                        LONGEST_OUTAGE.toMillis(),
                        outage ->
                                LOG.warn("The identity provider does not give its keys, so the last ones stay in use"))
                .build();
        try {
            get(new JWKSelector(new JWKMatcher.Builder().build()), null);
        } catch (KeySourceException e) {
            Throwable cause = NestedExceptionUtils.getMostSpecificCause(e);
            if (cause instanceof FileNotFoundException || cause instanceof ParseException) {
                throw new VeilsearchException(
                        "The identity provider does not describe itself or its keys; check veilsearch.oidc.issuer, or set veilsearch.oidc.keys-url",
                        e);
            }
            LOG.warn("The identity provider does not answer ({}); its tokens work once it does", cause.toString());
        }
    }

    @Override
    public List<JWK> get(JWKSelector selector, @Nullable SecurityContext context) throws KeySourceException {
        try {
            List<JWK> keys = cached.get(selector, context);
            known = true;
            return keys;
        } catch (RateLimitReachedException e) {
            if (known) {
                return List.of();
            }
            throw e;
        }
    }

    private Resource discover(URL description) throws IOException {
        try {
            Map<String, Object> provider =
                    JSONObjectUtils.parse(web.retrieveResource(description).getContent());
            URI keys = JSONObjectUtils.getURI(provider, "jwks_uri");
            if (!issuer.equals(provider.get("issuer")) || keys == null || !Settings.Oidc.isProtected(keys.toString())) {
                throw new ParseException("It names another issuer, or no https URL for its keys", 0);
            }
            return web.retrieveResource(keys.toURL());
        } catch (ParseException e) {
            throw new IOException(e);
        }
    }
}
