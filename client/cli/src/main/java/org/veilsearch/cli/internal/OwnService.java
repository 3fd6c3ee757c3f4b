package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.address.BearerTokens;

/** Which service the user calls, with which token: the one that their variables name, or else their last local one. */
record OwnService(Terminal terminal, Path folder) {
    private static final URI DEFAULT_SERVER = URI.create("http://127.0.0.1:8470");
    private static final Format LOCAL_SERVICE = new Format("LSVC", 1, "note of the local service");

    URI address() {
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
        Optional<SecretBytes> given = terminal.variable("VEILSEARCH_TOKEN").map(OwnService::secret);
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
        DurableFiles.replace(DurableFiles.createPrivateFolder(folder).resolve("local-service"), out -> out.write(note));
        return servingLock(address).hold();
    }

    static SecretBytes secret(String text) {
        return SecretBytes.copyOf(text.strip().getBytes(UTF_8));
    }

    private ServingLock servingLock(URI address) {
        return new ServingLock(folder.resolve("local-service.lock"), address);
    }

    private Optional<SecretBytes> adminToken(LocalService local) {
        if (local.tokenFile.isEmpty()) {
            return terminal.variable("VEILSEARCH_ADMIN_TOKEN").map(OwnService::secret);
        }
        try {
            return Optional.of(secret(Files.readString(Path.of(local.tokenFile))));
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** The next start of the service writes its note again, so a note that cannot be read counts as absent. */
    private Optional<LocalService> localService() {
        try {
            return Optional.of(LOCAL_SERVICE.decodeWithChecksum(
                    Files.readAllBytes(folder.resolve("local-service")),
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
