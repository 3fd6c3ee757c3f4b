package org.veilsearch.service.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.service.internal.access.AdminToken;
import org.veilsearch.service.internal.settings.DataFolder;
import org.veilsearch.service.internal.settings.MissingPrefix;
import org.veilsearch.service.internal.settings.Settings;
import org.veilsearch.web.internal.WebServer;

/** Puts the service together. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(Settings.class)
public class ServiceApplication {
    public static SpringApplicationBuilder builder(Path data, SecretBytes adminToken, Map<String, String> settings) {
        MissingPrefix.refuse(settings.keySet());
        try {
            DurableFiles.createPrivateFolder(data);
        } catch (IOException e) {
            throw new VeilsearchException(
                    "The data folder cannot be made: " + DurableFiles.reason(e) + "; choose another", e);
        }
        return WebServer.builder(
                ServiceApplication.class,
                "veilsearch-service",
                settings,
                new DataFolder(data.toAbsolutePath()),
                new AdminToken(adminToken));
    }

    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }
}
