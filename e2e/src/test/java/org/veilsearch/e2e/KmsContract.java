package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.KeyringStore;
import org.veilsearch.sdk.Kms;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.TenantKeys;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.starter.internal.VeilsearchAutoConfiguration;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** What holds for every key management service, from Java, the command line and the starter. */
abstract class KmsContract extends WithRig {
    private static final CollectionOptions COMPACT = CollectionOptions.of(Scheme.COMPACT);

    abstract String uri(String key);

    abstract Map<String, String> variables();

    Kms kms(String key) {
        return Kms.of(uri(key), variables()::get);
    }

    @Test
    void aKeyringOpensOnlyUnderItsKeyAndUnaltered() throws IOException {
        Keyring keyring = Keyring.generate();
        Path file = folder.resolve("keyring");
        keyring.save(file, kms("one"));
        Keyring.generate().save(folder.resolve("other"), kms("two"));
        assertThat(Keyring.open(file, kms("one")).load()).isEqualTo(keyring.load());
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                .doesNotContain(new String(keyring.load().expose(), StandardCharsets.ISO_8859_1));

        assertThatThrownBy(() -> Keyring.open(file, kms("two")))
                .isInstanceOf(WrongKeyException.class)
                .hasMessageContaining("was sealed under " + uri("one"));
        assertThatThrownBy(() -> Keyring.open(file, "a passphrase".toCharArray()))
                .hasMessageContaining("open it with the KMS key " + uri("one"));
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length - 10] ^= 1;
        assertThatThrownBy(() -> Keyring.open(Files.write(file, bytes), kms("one")))
                .isInstanceOf(DamagedDataException.class);
    }

    @Test
    void aTenantReachesOnlyItsOwnCollections() throws IOException {
        KeyringStore store = KeyringStore.inFolder(folder);
        TenantKeys tenants = TenantKeys.of(store, tenant -> kms("one"));
        String name = rig.newName();
        try (Veilsearch client = rig.client()) {
            try (Veilsearch acme = client.withMasterKey(tenants.openOrCreate("acme"))) {
                acme.create(name, COMPACT).add(file("a", "gas"));
                assertThat(Rig.find(acme.open(name), "gas")).containsExactly("a");
            }
            for (Veilsearch other : List.of(client, client.withMasterKey(tenants.openOrCreate("globex")))) {
                assertThatThrownBy(() -> other.open(name)).isInstanceOf(WrongKeyException.class);
            }
            TenantKeys replica = TenantKeys.of(store, tenant -> kms("one"));
            assertThat(Rig.find(client.withMasterKey(replica.open("acme")).open(name), "gas"))
                    .containsExactly("a");
        }
        Files.copy(folder.resolve("acme.keyring"), folder.resolve("initech.keyring"));
        assertThatThrownBy(() -> tenants.openOrCreate("initech")).isInstanceOf(WrongKeyException.class);
        assertThatThrownBy(() -> tenants.open("hooli")).hasMessageContaining("no keyring of the tenant 'hooli'");
        assertThatThrownBy(() -> tenants.openOrCreate("../acme")).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> tenants.put("acme", Keyring.generate())).hasMessageContaining("has another keyring");
        tenants.put("hooli", rig.keyring);
        assertThat(tenants.open("hooli").load()).isEqualTo(rig.keyring.load());
    }

    @Test
    void replicasThatMeetANewTenantAtOnceAgreeOnItsKey() {
        assertThat(IntStream.range(0, 6)
                        .parallel()
                        .mapToObj(replica -> TenantKeys.of(KeyringStore.inFolder(folder), tenant -> kms("one"))
                                .openOrCreate("acme")
                                .load())
                        .distinct())
                .hasSize(1);
    }

    @Test
    void theCommandLineNeedsNoPassphraseAndChangesWhatSealsTheKeyring() {
        Shell user = new Shell(folder, rig.address()).with("VEILSEARCH_PASSPHRASE", "");
        user.variables.putAll(variables());
        Shell one = user.with("VEILSEARCH_KMS", uri("one"));
        String name = rig.newName();
        one.succeed("keygen");
        one.succeed("create", name);
        assertThat(user.fail(1, "ls", name)).contains(uri("one"), "set VEILSEARCH_KMS");

        one.succeed("passphrase", "--kms", uri("two"));
        assertThat(one.fail(1, "ls", name)).contains("sealed under " + uri("two"));
        user.with("VEILSEARCH_KMS", uri("two"))
                .with("VEILSEARCH_NEW_PASSPHRASE", "new")
                .succeed("passphrase");
        user.with("VEILSEARCH_PASSPHRASE", "new").succeed("passphrase", "--kms", uri("one"));
        assertThat(one.find(name, "gas")).isEmpty();
    }

    @Test
    void theStarterOpensTheKeyringAndGivesEachTenantItsKey() {
        rig.keyring.save(folder.resolve("keyring"), kms("one"));
        DocumentCollection own = rig.create(Scheme.COMPACT);
        try (ConfigurableApplicationContext context = new SpringApplicationBuilder(Application.class)
                .web(WebApplicationType.NONE)
                .properties("spring.main.banner-mode=off", "logging.level.root=off")
                // As arguments, they come before the variables of whoever runs the tests.
                .run(Stream.concat(
                                variables().entrySet().stream().map(each -> "--" + each),
                                Stream.of(
                                        "--veilsearch.url=" + rig.address(),
                                        "--veilsearch.token=" + Rig.ADMIN_TOKEN,
                                        "--veilsearch.keyring=" + folder.resolve("keyring"),
                                        "--veilsearch.kms=" + uri("one"),
                                        "--veilsearch.tenant-kms=" + uri("{tenant}"),
                                        "--veilsearch.tenant-folder=" + folder))
                        .toArray(String[]::new))) {
            assertThat(context.getBean(Veilsearch.class).open(own.name()).list().total())
                    .isZero();
            assertThat(context.getBean(TenantKeys.class).openOrCreate("two").load())
                    .isEqualTo(TenantKeys.of(KeyringStore.inFolder(folder), tenant -> kms("two"))
                            .open("two")
                            .load());
        }
    }

    @ImportAutoConfiguration(VeilsearchAutoConfiguration.class)
    static class Application {}
}
