package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.util.unit.DataSize;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Kms;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.address.Addresses;
import org.veilsearch.sdk.internal.address.BearerTokens;
import org.veilsearch.sdk.internal.keyring.KeyringFile;

/** The user's folder and variables: where the keyring is, and which service to call with which token. */
final class Home {
    private static final URI DEFAULT_SERVER = URI.create("http://127.0.0.1:8470");
    private static final Format LOCAL_SERVICE = new Format("LSVC", 1, "note of the local service");

    static final String PASSPHRASE = "VEILSEARCH_PASSPHRASE";

    private final Terminal terminal;

    Home(Terminal terminal) {
        this.terminal = terminal;
    }

    Path folder() {
        return terminal.variable("VEILSEARCH_HOME")
                .map(Path::of)
                .orElseGet(() ->
                        Path.of(terminal.variable("HOME").orElse(System.getProperty("user.home")), ".veilsearch"));
    }

    /** The bound of the sealed cache, if the user has set one. */
    Optional<Long> cacheBytes() {
        return terminal.variable("VEILSEARCH_CACHE_SIZE").map(size -> {
            String problem = "VEILSEARCH_CACHE_SIZE is '" + size
                    + "'; set it to a whole number above 0 with a unit, such as 500MB or 20GB";
            try {
                return Optional.of(DataSize.parse(size.toUpperCase(Locale.ROOT)).toBytes())
                        .filter(bytes -> bytes > 0)
                        .orElseThrow(() -> new VeilsearchException(problem));
            } catch (IllegalArgumentException e) {
                throw new VeilsearchException(problem, e);
            }
        });
    }

    Path keyringFile() {
        return folder().resolve("keyring");
    }

    /** The keyring to which an unfinished {@code replace-keyring} is moving the collections. */
    Path nextKeyringFile() {
        return folder().resolve("keyring.next");
    }

    void requireKeyring() {
        if (Files.notExists(keyringFile())) {
            throw new VeilsearchException("There is no keyring at " + keyringFile()
                    + "; run `veilsearch keygen`, or `veilsearch keygen --recover` if you have a recovery code");
        }
    }

    Keyring openKeyring() {
        return openKeyring(keyringFile(), PASSPHRASE, "Passphrase: ");
    }

    /** Opens a keyring by what seals it: the KMS key, or the passphrase that is in a variable or is asked for. */
    Keyring openKeyring(Path file, String variable, String question) {
        return kmsThatSeals(file)
                .map(kms -> Keyring.open(file, kms))
                .orElseGet(
                        () -> Keyring.open(file, passphrase(variable, question).toCharArray()));
    }

    /** Seals a new keyring under the KMS key if one is set, and otherwise under a passphrase. */
    void saveKeyring(Keyring keyring, Path file, String variable) {
        kms().ifPresentOrElse(kms -> keyring.save(file, kms), () -> keyring.save(file, newPassphrase(variable)));
    }

    /** Empty if a passphrase seals the keyring. The user names the key, since whoever wrote the file could name their own. */
    Optional<Kms> kmsThatSeals(Path file) {
        return KeyringFile.wrapped(file)
                .map(wrapped -> kms().orElseThrow(() -> new VeilsearchException("The keyring " + file + " says that "
                        + wrapped.kms() + " seals it; if that is your key, set VEILSEARCH_KMS to it")));
    }

    Kms kms(String uri) {
        return Kms.of(uri, name -> terminal.variable(name).orElse(null));
    }

    private Optional<Kms> kms() {
        return terminal.variable("VEILSEARCH_KMS").map(this::kms);
    }

    AcceptedGrants grants() {
        return new AcceptedGrants(folder().resolve("grants"));
    }

    char[] newPassphrase(String variable) {
        String passphrase = passphrase(variable, "New passphrase: ");
        if (!passphrase.equals(passphrase(variable, "The same again: "))) {
            throw new VeilsearchException("The two passphrases differ, and nothing was changed; try again");
        }
        return passphrase.toCharArray();
    }

    String passphrase(String variable, String question) {
        return terminal.variable(variable).orElseGet(() -> {
            if (!terminal.isInteractive()) {
                throw new VeilsearchException(
                        "The keyring needs a passphrase, and there is no terminal to ask on; set " + variable);
            }
            return terminal.ask(question, true);
        });
    }

    URI server() {
        Optional<String> given = terminal.variable("VEILSEARCH_SERVER");
        try {
            return given.isPresent()
                    ? new URI(given.get().strip().replaceAll("/+$", ""))
                    : localService().map(LocalService::address).orElse(DEFAULT_SERVER);
        } catch (URISyntaxException e) {
            throw new VeilsearchException("VEILSEARCH_SERVER is not a URL; set it to one such as " + DEFAULT_SERVER, e);
        }
    }

    /** The local service's admin token goes only to the address at which that service listens, and only while it does. */
    Supplier<SecretBytes> token(URI server) {
        Optional<SecretBytes> given = terminal.variable("VEILSEARCH_TOKEN").map(Home::token);
        Optional<Path> file = terminal.variable("VEILSEARCH_TOKEN_FILE").map(Path::of);
        if (given.isPresent() && file.isPresent()) {
            throw new VeilsearchException("Both VEILSEARCH_TOKEN and VEILSEARCH_TOKEN_FILE are set; unset one");
        } else if (given.isPresent()) {
            return given::get;
        } else if (file.isPresent()) {
            return BearerTokens.inFile(file.get());
        }
        Optional<LocalService> local = localService().filter(each -> each.isAt(server));
        SecretBytes admin = local.flatMap(this::adminToken)
                .orElseThrow(() -> new VeilsearchException("There is no token for the service at " + server
                        + "; set VEILSEARCH_TOKEN, or start one here with `veilsearch serve`"));
        ServingLock lock = servingLock(local.orElseThrow().address);
        return () -> {
            if (!lock.isHeld()) {
                throw new ServiceException(
                        ServiceException.UNREACHABLE,
                        "The service at " + server
                                + " has stopped, or needs an upgrade; start it with this release's `veilsearch serve`, or set VEILSEARCH_TOKEN if it now runs in another way",
                        null);
            }
            return admin;
        };
    }

    boolean hasToken() {
        return terminal.variable("VEILSEARCH_TOKEN").isPresent()
                || terminal.variable("VEILSEARCH_TOKEN_FILE").isPresent()
                || localService().isPresent();
    }

    /** Tells the user if an address that goes into someone else's file works only here. */
    void noteIfLocal(URI address) {
        if (Addresses.isLoopback(address.getHost())) {
            terminal.note("It names " + address + ", which works only on this machine; --address gives another.");
        }
    }

    /**
     * Notes where the local service listens and, unless a variable gave its admin token, which file holds that. Close the
     * result before the service stops.
     */
    Closeable noteLocalService(URI address, Optional<Path> tokenFile) throws IOException {
        byte[] note = LOCAL_SERVICE
                .encoder()
                .string(address.toString())
                .string(tokenFile.map(file -> file.toAbsolutePath().toString()).orElse(""))
                .finishWithChecksum();
        DurableFiles.replace(
                DurableFiles.createPrivateFolder(folder()).resolve("local-service"), out -> out.write(note));
        return servingLock(address).hold();
    }

    static SecretBytes token(String text) {
        return SecretBytes.copyOf(text.strip().getBytes(UTF_8));
    }

    private ServingLock servingLock(URI address) {
        return new ServingLock(folder().resolve("local-service.lock"), address);
    }

    private Optional<SecretBytes> adminToken(LocalService local) {
        if (local.tokenFile.isEmpty()) {
            return terminal.variable("VEILSEARCH_ADMIN_TOKEN").map(Home::token);
        }
        try {
            return Optional.of(token(Files.readString(Path.of(local.tokenFile))));
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** The next start of the service writes its note again, so a note that cannot be read counts as absent. */
    private Optional<LocalService> localService() {
        try {
            return Optional.of(LOCAL_SERVICE.decodeWithChecksum(
                    Files.readAllBytes(folder().resolve("local-service")),
                    in -> new LocalService(URI.create(in.string()), in.string())));
        } catch (IOException | DamagedDataException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private record LocalService(URI address, String tokenFile) {
        boolean isAt(URI server) {
            return address.equals(server)
                    || address.equals(URI.create(server.toString().replace("//localhost:", "//127.0.0.1:")));
        }
    }
}
