package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.SecretBytes;

/** The manual's examples run, and its links lead somewhere. */
class DocsTest extends WithRig {
    private static final Path ROOT = Path.of("..");

    @Test
    void theLibrariesExamplesRun() throws Exception {
        List<String> examples = Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(Files.readString(ROOT.resolve("docs/libraries.md")))
                .results()
                .map(block -> "{" + block.group(1) + "}")
                .toList();
        assertThat(examples).hasSize(7);
        Path source = write("Examples.java", """
                import static java.nio.charset.StandardCharsets.UTF_8;
                import java.util.*;
                import org.veilsearch.core.*;
                import org.veilsearch.peks.*;
                import org.veilsearch.pre.*;
                import org.veilsearch.sdk.*;
                import org.veilsearch.search.*;
                import org.veilsearch.search.paillier.*;
                import org.veilsearch.search.pir.*;
                import java.math.BigInteger;
                public class Examples {
                    public static void run(java.net.URI address, SecretBytes token, java.nio.file.Path folder) { %s }
                }
                """.formatted(String.join("\n", examples)));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            loader.setDefaultAssertionStatus(true);
            loader.loadClass("Examples")
                    .getMethod("run", URI.class, SecretBytes.class, Path.class)
                    .invoke(null, rig.address(), Rig.secret(Rig.ADMIN_TOKEN), folder);
        }
    }

    @Test
    void everyLinkLeadsToAPageAndAHeading() throws IOException {
        List<Path> pages = new ArrayList<>(Rig.files(ROOT.resolve("docs")));
        pages.add(ROOT.resolve("README.md"));
        int links = 0;
        for (Path page : pages) {
            for (Matcher link =
                            Pattern.compile("]\\(([\\w./-]*)(?:#([\\w-]+))?\\)").matcher(Files.readString(page));
                    link.find();
                    links++) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).exists();
                if (link.group(2) != null) {
                    assertThat(Files.readAllLines(target).stream()
                                    .filter(line -> line.startsWith("#"))
                                    .map(line -> line.replaceAll("^#+ |[^\\w -]", "")
                                            .replace(' ', '-')
                                            .toLowerCase(Locale.ROOT)))
                            .contains(link.group(2));
                }
            }
        }
        assertThat(links).isGreaterThan(20);
    }
}
