package org.veilsearch.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Files in and beside the repository, for the tests of any module. */
public final class Checkout {
    public static final Path ROOT = Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
            .filter(folder -> Files.isDirectory(folder.resolve(".mvn")))
            .findFirst()
            .orElseThrow();

    private Checkout() {}

    /** Data that lies beside the repository on some machines. Where it is absent, the test is skipped. */
    public static Path sharedData(String name) {
        Path path = ROOT.resolveSibling("shared/data").resolve(name);
        assumeTrue(Files.exists(path), "Skipped: ../shared/data/" + name + " is absent");
        return path;
    }

    /** The code blocks of one language on a page of the manual. */
    public static List<String> samples(String page, String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(ROOT.resolve(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
