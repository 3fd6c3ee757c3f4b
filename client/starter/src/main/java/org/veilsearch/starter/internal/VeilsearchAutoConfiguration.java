package org.veilsearch.starter.internal;

import java.io.File;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.unit.DataSize;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.MasterKey;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.Veilsearch;

/** Makes the client, unless the application has its own. */
@AutoConfiguration
@ConditionalOnBooleanProperty(name = "veilsearch.enabled", matchIfMissing = true)
@EnableConfigurationProperties(VeilsearchProperties.class)
public class VeilsearchAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean
    Veilsearch veilsearch(
            VeilsearchProperties settings, ObjectProvider<MasterKey> masterKey, ObjectProvider<SslBundles> bundles) {
        URI url = required(settings.url(), "url", "the service's address, such as http://127.0.0.1:8470");
        String token = required(settings.token(), "token", "a token that the service issued");
        MasterKey key = masterKey.getIfAvailable(() -> openKeyring(settings));
        Veilsearch client;
        try {
            Veilsearch.Builder builder = Veilsearch.builder(url, token)
                    .masterKey(key)
                    .connection(connection(settings, bundles))
                    .acceptRollback(settings.acceptRollback());
            Optional.ofNullable(settings.stateFolder()).ifPresent(folder -> builder.stateFolder(folder.toPath()));
            Optional.ofNullable(settings.memory()).ifPresent(size -> builder.memoryBytes(size.toBytes()));
            Optional.ofNullable(settings.cacheSize()).ifPresent(size -> builder.cacheBytes(cacheBytes(size)));
            client = builder.build();
        } catch (VeilsearchException | IllegalArgumentException e) {
            throw new WrongSettingException(
                    String.valueOf(e.getMessage()),
                    "Correct that in the veilsearch.* properties, or in the MasterKey bean");
        }
        try {
            if (settings.checkOnStart()) {
                StartCheck.run(client);
            }
            return client;
        } catch (RuntimeException e) {
            // Spring closes only a bean that it was given.
            client.close();
            throw e;
        }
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
                .withAttempts(settings.attempts())
                .withPlainHttp(settings.allowPlainHttp());
        String bundle = settings.sslBundle();
        return bundle == null
                ? options
                : options.withSslContext(bundles.getObject().getBundle(bundle).createSslContext());
    }

    private static Keyring openKeyring(VeilsearchProperties settings) {
        File file = required(
                settings.keyring(), "keyring", "the file that `veilsearch keygen` made, or declare a MasterKey bean");
        String passphrase = required(settings.passphrase(), "passphrase", "the keyring's passphrase");
        try {
            return Keyring.open(file.toPath(), passphrase.toCharArray());
        } catch (WrongKeyException e) {
            throw new WrongSettingException(
                    "The passphrase does not open the keyring " + file, "Set veilsearch.passphrase to that keyring's");
        } catch (VeilsearchException e) {
            throw new WrongSettingException(
                    String.valueOf(e.getMessage()), "Set veilsearch.keyring to the file that `veilsearch keygen` made");
        }
    }

    /** A placeholder counts as no value, because Spring leaves one as it is when its variable is unset. */
    private static <T> T required(@Nullable T value, String property, String what) {
        if (value == null || value.toString().matches("\\s*|\\$\\{[^}]*}")) {
            throw new WrongSettingException(
                    "The Veilsearch client has no " + property, "Set veilsearch." + property + " to " + what);
        }
        return value;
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
