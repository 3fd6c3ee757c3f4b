package org.veilsearch.e2e;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** The data that lies beside the repository on some machines. */
final class Shared {
    private Shared() {}

    static Path data(String name) {
        Path path = Path.of("../../shared/data", name).toAbsolutePath().normalize();
        assumeTrue(Files.exists(path), "Skipped: ../shared/data/" + name + " is absent");
        return path;
    }
}
