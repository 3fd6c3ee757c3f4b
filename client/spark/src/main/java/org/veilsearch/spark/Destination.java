package org.veilsearch.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Kms;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.address.Addresses;
import org.veilsearch.sdk.internal.address.BearerTokens;

/**
 * An import's options, and the clients that they describe. Spark logs and shows options, so these only name the files that hold
 * secrets, and each process reads those itself.
 */
record Destination(Map<String, String> options) implements Serializable {
    private static final List<String> KNOWN = List.of(
            "server",
            "collection",
            "tokenFile",
            "keyring",
            "passphraseFile",
            "kms",
            "stateFolder",
            "allowHttp",
            "partitions");

    /** An executor keeps its client from task to task, so that it opens the keyring and fetches each table once. */
    private static final Map<List<Object>, Veilsearch> EXECUTORS_CLIENTS = new ConcurrentHashMap<>();

    static Destination of(Map<String, String> given) {
        Map<String, String> options = new TreeMap<>();
        given.forEach((name, value) -> options.put(
                KNOWN.stream()
                        .filter(name::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> new VeilsearchException("There is no option '" + name + "'; use " + KNOWN
                                + ". Spark shows options, so a token or a passphrase goes in a file")),
                value));
        for (String name : List.of("server", "collection", "tokenFile", "keyring")) {
            require(options.containsKey(name), "The option '" + name + "' is missing; give it");
        }
        require(
                options.containsKey("kms") != options.containsKey("passphraseFile"),
                "The keyring needs one of the options 'kms' and 'passphraseFile'; give just one");
        require(
                options.getOrDefault("partitions", "1").matches("[1-9]\\d{0,6}"),
                "The option 'partitions' is no number above 0; give one, or leave it out");
        require(
                options.getOrDefault("allowHttp", "false").matches("(?i)true|false"),
                "The option 'allowHttp' is neither true nor false; give one of them");
        Destination destination = new Destination(options);
        Addresses.require(destination.server());
        return destination;
    }

    String collection() {
        return option("collection");
    }

    Optional<Integer> partitions() {
        return Optional.ofNullable(options.get("partitions")).map(Integer::valueOf);
    }

    /** The driver's client remembers what it has seen, and so notices a rollback. The caller closes it. */
    Veilsearch connectDriver() {
        Veilsearch.Builder client = builder();
        Optional.ofNullable(options.get("stateFolder")).map(Path::of).ifPresent(client::stateFolder);
        return client.build();
    }

    DocumentCollection openOnExecutor() {
        // The keyring's file may have been replaced since an earlier import.
        List<Object> identity = List.of(options, HexFormat.of().formatHex(read("keyring")));
        return EXECUTORS_CLIENTS
                .computeIfAbsent(identity, unused -> {
                    Veilsearch client = builder().temporaryState().build();
                    Runtime.getRuntime().addShutdownHook(new Thread(client::close));
                    return client;
                })
                .open(collection());
    }

    private URI server() {
        try {
            return new URI(option("server"));
        } catch (URISyntaxException e) {
            throw new VeilsearchException(
                    "The option 'server' is not a URL; give one such as https://search.example.org");
        }
    }

    private Veilsearch.Builder builder() {
        Path keyring = Path.of(option("keyring"));
        return Veilsearch.builder(server(), BearerTokens.inFile(Path.of(option("tokenFile"))))
                .connection(ConnectionOptions.defaults().withPlainHttp(Boolean.parseBoolean(options.get("allowHttp"))))
                .masterKey(
                        options.containsKey("kms")
                                ? Keyring.open(keyring, Kms.of(option("kms")))
                                : Keyring.open(keyring, passphrase()));
    }

    /** An editor ends the line, and some start it with a byte order mark. */
    private char[] passphrase() {
        return new String(read("passphraseFile"), UTF_8)
                .replaceAll("^\uFEFF|\\R+$", "")
                .toCharArray();
    }

    private byte[] read(String name) {
        try {
            return Files.readAllBytes(Path.of(option(name)));
        } catch (IOException e) {
            throw new VeilsearchException(
                    "The file of the option '" + name + "' cannot be read: " + DurableFiles.reason(e)
                            + "; put it at that path on the driver and on every executor",
                    e);
        }
    }

    private String option(String name) {
        return options.getOrDefault(name, "");
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new VeilsearchException(problem);
        }
    }
}
