package org.veilsearch.starter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.ObservationTextPublisher;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URL;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.MasterKey;
import org.veilsearch.sdk.NoSuchDocumentException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.starter.internal.VeilsearchAutoConfiguration;
import org.veilsearch.starter.internal.VeilsearchProperties;
import org.veilsearch.testing.Checkout;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;
import tools.jackson.databind.json.JsonMapper;

class StarterTest extends WithRig {
    private final Map<String, Object> settings = new HashMap<>();

    /** The manual's own properties, with their variables set. */
    @BeforeEach
    void configure() throws IOException {
        Properties manual = new Properties();
        manual.load(new StringReader(
                Checkout.samples("docs/spring.md", "properties").get(0)));
        manual.forEach((key, value) -> settings.put(key.toString(), value));
        rig.keyring.save(folder.resolve("keyring"), "correct horse".toCharArray());
        settings.putAll(Map.of(
                "VEILSEARCH_SERVER",
                rig.tap.address(),
                "VEILSEARCH_TOKEN",
                Rig.ADMIN_TOKEN,
                "VEILSEARCH_HOME",
                folder,
                "VEILSEARCH_PASSPHRASE",
                "correct horse"));
    }

    @Test
    void anApplicationGetsAClientAndItsHealth() {
        try (ConfigurableApplicationContext context = start(Application.class)) {
            DocumentCollection notes =
                    context.getBean(Veilsearch.class).openOrCreate("notes", CollectionOptions.of(Scheme.COMPACT));
            notes.add(file("a", "gas"));
            assertThat(Rig.find(rig.client().open("notes"), "gas")).containsExactly("a");
            assertThat(context.getBean(HealthIndicator.class).health().getStatus())
                    .isEqualTo(Status.UP);
            rig.tap.cutOffAfter(0);
            assertThat(context.getBean(HealthIndicator.class).health().getStatus())
                    .isEqualTo(Status.DOWN);
            assertThat(context.getBean(VeilsearchProperties.class).toString()).doesNotContain(Rig.ADMIN_TOKEN, "horse");
        }
    }

    @Test
    void theCacheHasItsBoundAndTheClientIsClosedWithTheContext() {
        DocumentCollection cases = rig.create(Scheme.COMPACT);
        cases.add(file("a", "gas"));
        settings.put("veilsearch.cache-size", "100B");
        Veilsearch client;
        try (ConfigurableApplicationContext context = start(Application.class)) {
            client = context.getBean(Veilsearch.class);
            assertThatThrownBy(() -> client.open(cases.name()).search("gas"))
                    .hasMessageContainingAll("the limit is 100;", "veilsearch.cache-size");
        }
        assertThatThrownBy(client::ping).hasMessageContaining("closed");
    }

    @ParameterizedTest
    @CsvSource({
        "cache-size,0",
        "url,''",
        "token,''",
        "token,wrong",
        "token,${UNSET}",
        "token-file,beside-the-token",
        "tenant-kms,vault:/{tenant}",
        "kms,https://kms.example.org",
        "keyring,''",
        "keyring,absent",
        "passphrase,''",
        "passphrase,wrong"
    })
    void aMissingOrWrongSettingStopsItAndSaysWhatToSet(String property, String value) {
        settings.put("veilsearch." + property, value);
        assertThatThrownBy(() -> start(Application.class))
                .rootCause()
                .hasMessageContaining("Set veilsearch." + property);
    }

    @Test
    void aMasterKeyBeanTakesTheKeyringsPlaceAndMustBeTheRightOne() {
        rig.create(Scheme.COMPACT);
        settings.put("veilsearch.keyring", "");
        assertThatThrownBy(() -> start(WithOwnKey.class))
                .rootCause()
                .hasMessageContaining("does not open the service's collections");

        rig.tap.cutOffAfter(0);
        try (ConfigurableApplicationContext context = start(WithOwnKey.class)) {
            assertThat(context.getBeansOfType(Veilsearch.class))
                    .as("while the service is down")
                    .hasSize(1);
        }
    }

    @Test
    void callsAreObservedWithoutTheirPlaintext() {
        try (ConfigurableApplicationContext context = start(WithObservations.class)) {
            Veilsearch client = context.getBean(Veilsearch.class);
            DocumentCollection notes = client.create("observed", CollectionOptions.of(Scheme.COMPACT));
            DocumentCollection inbox = client.create("observed-inbox", CollectionOptions.of(Scheme.PEKS));
            inbox.add(file("merger", "gas"));
            notes.absorb(inbox, AddOptions.defaults());
            assertThat(Rig.find(notes, "gas")).containsExactly("merger");
            assertThatThrownBy(() -> notes.find("takeover"))
                    .isInstanceOf(NoSuchDocumentException.class)
                    .hasMessageContaining("takeover");
            assertThatThrownBy(() -> client.open("absent")).isInstanceOf(ServiceException.class);
            notes.access().tokens();

            WithObservations heard = context.getBean(WithObservations.class);
            assertThat(heard.meters.get("veilsearch.client").timers())
                    .map(timer -> Stream.of("operation", "scheme", "outcome")
                            .map(timer.getId()::getTag)
                            .collect(Collectors.joining(" ")))
                    .containsExactlyInAnyOrder(
                            "create none success",
                            "add peks success",
                            "absorb compact success",
                            "search compact success",
                            "find compact NoSuchDocumentException",
                            "open none unknown-collection",
                            "tokens compact success");
            assertThat(heard.texts.toString()).contains("observed-inbox").doesNotContain("gas", "merger", "takeover");
            client.open("observed").drop();
            inbox.drop();
        }
    }

    @Test
    void aCustomizerHasTheLastWordAndKeepsTheOtherProperties() {
        settings.putAll(Map.of("veilsearch.keyring", "", "veilsearch.attempts", 7));
        try (ConfigurableApplicationContext context = start(Customized.class)) {
            context.getBean(Veilsearch.class).ping();
            assertThat(context.getBean(Customized.class).heard)
                    .startsWith("attempts 7")
                    .endsWith("GET");
        }
    }

    @Test
    void theTokensFileIsReadBeforeEachRequest() throws IOException {
        settings.putAll(
                Map.of("veilsearch.token", "", "veilsearch.token-file", write("token", Rig.ADMIN_TOKEN + "\n")));
        try (ConfigurableApplicationContext context = start(Application.class)) {
            Veilsearch client = context.getBean(Veilsearch.class);
            client.ping();
            write("token", "another");
            assertThatThrownBy(client::ping).hasMessageContaining("does not accept the token");
        }
    }

    @Test
    void anEditorCanDescribeEveryProperty() throws IOException {
        List<String> described = new ArrayList<>();
        for (URL metadata : Collections.list(
                getClass().getClassLoader().getResources("META-INF/spring-configuration-metadata.json"))) {
            try (InputStream in = metadata.openStream()) {
                JsonMapper.shared()
                        .readTree(in)
                        .path("properties")
                        .valueStream()
                        .filter(each ->
                                each.get("name").asString().startsWith("veilsearch.") && each.has("description"))
                        .forEach(each -> described.add(each.get("name").asString()));
            }
        }
        assertThat(described).hasSize(VeilsearchProperties.class.getRecordComponents().length);
        assertThat(Files.readString(Checkout.ROOT.resolve("docs/spring.md")))
                .contains(described.stream()
                        .map(name -> name.substring("veilsearch.".length()))
                        .toList());
    }

    private ConfigurableApplicationContext start(Class<?> application) {
        Map<String, Object> texts = new HashMap<>();
        settings.forEach((key, value) -> texts.put(key, value.toString()));
        return new SpringApplicationBuilder(application)
                .web(WebApplicationType.NONE)
                .properties(texts)
                .properties("spring.main.banner-mode=off", "logging.level.root=off")
                .run();
    }

    @ImportAutoConfiguration(VeilsearchAutoConfiguration.class)
    static class Application {}

    @ImportAutoConfiguration(VeilsearchAutoConfiguration.class)
    static class WithOwnKey {
        @Bean
        MasterKey fromKms() {
            return Keyring.generate();
        }
    }

    @ImportAutoConfiguration(VeilsearchAutoConfiguration.class)
    static class WithObservations {
        final MeterRegistry meters = new SimpleMeterRegistry();
        final List<String> texts = new ArrayList<>();

        @Bean
        ObservationRegistry observations() {
            ObservationRegistry registry = ObservationRegistry.create();
            registry.observationConfig()
                    .observationHandler(
                            DefaultMeterObservationHandler.builder(meters).build())
                    .observationHandler(new ObservationTextPublisher(texts::add));
            return registry;
        }
    }

    @ImportAutoConfiguration(VeilsearchAutoConfiguration.class)
    static class Customized {
        final List<String> heard = new ArrayList<>();

        @Bean
        VeilsearchBuilderCustomizer listening() {
            return builder -> builder.masterKey(rig.keyring).adjustConnection(options -> {
                heard.add("attempts " + options.attempts());
                return options.withListener(exchange -> heard.add(exchange.method()));
            });
        }
    }
}
