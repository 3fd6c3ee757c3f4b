package org.veilsearch.starter.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.veilsearch.starter.internal.WrongSettingException.required;

import io.micrometer.observation.ObservationRegistry;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;
import org.springframework.util.unit.DataSize;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.KeyringStore;
import org.veilsearch.sdk.Kms;
import org.veilsearch.sdk.MasterKey;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.TenantKeys;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.address.BearerTokens;
import org.veilsearch.starter.ObservedVeilsearch;
import org.veilsearch.starter.VeilsearchBuilderCustomizer;

/** Makes the client, unless the application has its own. */
@AutoConfiguration
@ConditionalOnBooleanProperty(name = "veilsearch.enabled", matchIfMissing = true)
@EnableConfigurationProperties(VeilsearchProperties.class)
public class VeilsearchAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean
    Veilsearch veilsearch(
            VeilsearchProperties settings,
            ConfiguredKeys keys,
            ObjectProvider<MasterKey> masterKey,
            ObjectProvider<TenantKeys> tenants,
            ObjectProvider<SslBundles> bundles,
            ObjectProvider<VeilsearchBuilderCustomizer> customizers,
            ObjectProvider<Decorator> decorator) {
        URI url = required(settings.url(), "url", "the service's address, such as http://127.0.0.1:8470");
        // It is loaded last, since a customizer may give another.
        MasterKey key = () -> masterKey.getIfAvailable(keys::openKeyring).load();
        Veilsearch client;
        try {
            Veilsearch.Builder builder = Veilsearch.builder(url, token(settings))
                    .masterKey(key)
                    .connection(connection(settings, bundles))
                    .acceptRollback(settings.acceptRollback());
            Optional.ofNullable(settings.stateFolder()).ifPresent(folder -> builder.stateFolder(folder.toPath()));
            Optional.ofNullable(settings.memory()).ifPresent(size -> builder.memoryBytes(size.toBytes()));
            Optional.ofNullable(settings.cacheSize()).ifPresent(size -> builder.cacheBytes(cacheBytes(size)));
            customizers.orderedStream().forEach(each -> each.customize(builder));
            client = builder.build();
        } catch (VeilsearchException | IllegalArgumentException e) {
            throw new WrongSettingException(
                    String.valueOf(e.getMessage()),
                    "Correct that in the veilsearch.* properties, or in the MasterKey bean");
        }
        try {
            if (settings.checkOnStart()) {
                StartCheck.run(client, tenants.getIfAvailable() != null);
            }
            return decorator.getIfAvailable(() -> plain -> plain).decorate(client);
        } catch (RuntimeException e) {
            // Spring closes only a bean that it was given.
            client.close();
            throw e;
        }
    }

    @Bean
    ConfiguredKeys veilsearchKeys(VeilsearchProperties settings, Environment environment, ObjectProvider<Kms> kms) {
        return new ConfiguredKeys(settings, environment, kms);
    }

    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnProperty("veilsearch.tenant-kms")
    TenantKeys veilsearchTenantKeys(ConfiguredKeys keys, ObjectProvider<KeyringStore> store) {
        return keys.ofTenants(store);
    }

    private static Supplier<SecretBytes> token(VeilsearchProperties settings) {
        Supplier<SecretBytes> token;
        if (!StringUtils.hasText(settings.tokenFile())) {
            String given = required(settings.token(), "token", "a token that the service issued");
            token = () -> SecretBytes.copyOf(given.strip().getBytes(UTF_8));
        } else if (StringUtils.hasText(settings.token())) {
            throw new WrongSettingException(
                    "The Veilsearch client has two tokens", "Set veilsearch.token-file or veilsearch.token, not both");
        } else {
            token = BearerTokens.inFile(
                    Path.of(required(settings.tokenFile(), "token-file", "the file with the token")));
        }
        BearerTokens.text(token.get());
        return token;
    }

    private static long cacheBytes(DataSize size) {
        if (size.toBytes() <= 0) {
            throw new WrongSettingException(
                    "The Veilsearch client's cache has no room", "Set veilsearch.cache-size to a size such as 20GB");
        }
        return size.toBytes();
    }

    private static ConnectionOptions connection(VeilsearchProperties settings, ObjectProvider<SslBundles> bundles) {
        ConnectionOptions options = ConnectionOptions.defaults()
                .withConnectTimeout(settings.connectTimeout())
                .withReadTimeout(settings.readTimeout())
                .withPlainHttp(settings.allowPlainHttp());
        if (settings.attempts() != null) {
            options = options.withAttempts(settings.attempts());
        }
        String bundle = settings.sslBundle();
        return bundle == null || bundle.isEmpty()
                ? options
                : options.withSslContext(bundles.getObject().getBundle(bundle).createSslContext());
    }

    /** Keeps Micrometer's types out of this class, which also loads without them. */
    interface Decorator {
        Veilsearch decorate(Veilsearch client);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(ObservationRegistry.class)
    static class Observing {
        @Bean
        Decorator veilsearchObservations(ObjectProvider<ObservationRegistry> registries) {
            return client -> Optional.ofNullable(registries.getIfUnique())
                    .map(registry -> ObservedVeilsearch.of(client, registry))
                    .orElse(client);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(HealthIndicator.class)
    static class Monitoring {
        @Bean
        @ConditionalOnMissingBean(name = "veilsearchHealthIndicator")
        @ConditionalOnEnabledHealthIndicator("veilsearch")
        HealthIndicator veilsearchHealthIndicator(Veilsearch client) {
            return () -> {
                try {
                    client.ping();
                    return Health.up().withDetail("kernel", Kernel.active()).build();
                } catch (ServiceException e) {
                    return Health.down()
                            .withDetail("code", e.code())
                            .withDetail("problem", String.valueOf(e.getMessage()))
                            .build();
                }
            };
        }
    }
}
