package org.veilsearch.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.testing.WithRig;

class DataFolderTest extends WithRig {
    @Test
    void theCatalogIsClosedToOtherUsersEvenInAFolderThatIsOpen() throws IOException {
        Path catalog = rig.data.resolve("catalog.db");
        assumeTrue(
                catalog.getFileSystem().supportedFileAttributeViews().contains("posix"),
                "This system has no POSIX permissions");
        assertThat(Files.getPosixFilePermissions(catalog)).isEqualTo(PosixFilePermissions.fromString("rw-------"));

        rig.whileStopped(() -> Files.setPosixFilePermissions(catalog, PosixFilePermissions.fromString("rw-r--r--")));
        rig.create(Scheme.COMPACT);

        for (String file : List.of("catalog.db", "catalog.db-wal", "catalog.db-shm")) {
            assertThat(Files.getPosixFilePermissions(rig.data.resolve(file)))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }
}
