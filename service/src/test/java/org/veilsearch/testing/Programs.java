package org.veilsearch.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Programs that some tests need. Where one is absent they are skipped, unless the build requires them all. */
public final class Programs {
    private Programs() {}

    public static Path require(String name, String... otherFolders) {
        Optional<Path> found = Stream.concat(
                        Arrays.stream(System.getenv("PATH").split(File.pathSeparator)), Arrays.stream(otherFolders))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        assume(found.isPresent(), name + " is not installed");
        return found.orElseThrow();
    }

    public static void assume(boolean available, String otherwise) {
        if (!available) {
            assertThat(Boolean.getBoolean("veilsearch.test.everything"))
                    .as(otherwise + ", and this build requires it")
                    .isFalse();
            System.err.println("Skipped, because " + otherwise + ". .ci/run sets it up.");
        }
        assumeTrue(available, otherwise);
    }

    /** The command that runs a class in a process of its own. */
    public static List<String> java(Class<?> main) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx512m",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName());
    }
}
