package org.veilsearch.cli.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.Grant;

/** The grants that this user has accepted: one file each, which only this keyring can open, under the name to use. */
record AcceptedGrants(Path folder) {
    Optional<Grant> find(String name) {
        Path file = file(name);
        try {
            return Files.notExists(file) ? Optional.empty() : Optional.of(Grant.decode(Files.readAllBytes(file)));
        } catch (DamagedDataException e) {
            throw new DamagedDataException("The grant in " + file
                    + " is damaged; forget it with `veilsearch accept --forget " + name + "`, and accept it again");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> names() {
        if (Files.notExists(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> !name.startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void keep(String name, Grant grant) throws IOException {
        DurableFiles.createPrivateFolder(folder);
        DurableFiles.replace(file(name), out -> out.write(grant.encode()));
    }

    boolean forget(String name) throws IOException {
        return Files.deleteIfExists(file(name));
    }

    private Path file(String name) {
        return folder.resolve(Limits.requireCollectionName(name));
    }
}
