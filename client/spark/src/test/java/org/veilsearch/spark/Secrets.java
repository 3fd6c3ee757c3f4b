package org.veilsearch.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.testkit.TestService;

/** The files with which a job reaches a test's service. */
record Secrets(TestService service, Path folder) {
    static final String PASSPHRASE = "correct horse battery";

    static Secrets write(TestService service, Path folder) throws IOException {
        service.keyring().save(folder.resolve("keyring"), PASSPHRASE.toCharArray());
        Files.write(folder.resolve("token"), service.token().expose());
        Files.writeString(folder.resolve("passphrase"), PASSPHRASE + "\r\n");
        return new Secrets(service, folder);
    }

    /** Creates a collection, and returns the options of an import into it. */
    Map<String, String> create(String collection, Scheme scheme) {
        service.client().create(collection, CollectionOptions.of(scheme));
        return new HashMap<>(Map.of(
                "server", service.address().toString(),
                "collection", collection,
                "keyring", folder.resolve("keyring").toString(),
                "tokenFile", folder.resolve("token").toString(),
                "passphraseFile", folder.resolve("passphrase").toString(),
                "stateFolder", folder.toString()));
    }
}
