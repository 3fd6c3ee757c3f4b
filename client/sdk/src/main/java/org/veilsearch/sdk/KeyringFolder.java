package org.veilsearch.sdk;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;

/** Keeps each tenant's sealed keyring as the file {@code TENANT.keyring}. */
record KeyringFolder(Path folder) implements KeyringStore {
    KeyringFolder {
        if (!Files.isDirectory(folder)) {
            throw new VeilsearchException("There is no folder " + folder
                    + " for the tenants' keyrings; mount or make it, where it will last");
        }
    }

    @Override
    public Optional<byte[]> find(String tenant) {
        try {
            return Optional.of(Files.readAllBytes(fileOf(tenant)));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure(tenant, "read", e);
        }
    }

    @Override
    public void putIfAbsent(String tenant, byte[] sealed) {
        try {
            DurableFiles.create(fileOf(tenant), out -> out.write(sealed));
        } catch (FileAlreadyExistsException e) {
            // Another replica was first, and its keyring counts.
        } catch (IOException e) {
            throw failure(tenant, "written", e);
        }
    }

    private Path fileOf(String tenant) {
        return folder.resolve(TenantKeys.requireName(tenant) + ".keyring");
    }

    private VeilsearchException failure(String tenant, String verb, IOException cause) {
        return new VeilsearchException(
                "The keyring of '%s' cannot be %s: %s; check the folder %s"
                        .formatted(tenant, verb, DurableFiles.reason(cause), folder),
                cause);
    }
}
