package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.veilsearch.testing.Checkout.ROOT;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.veilsearch.cli.Main;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.testing.Checkout;
import org.veilsearch.testing.Programs;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** The manual's samples run, and its links lead somewhere. */
class DocsTest extends WithRig {
    /** {@code .ci/run} runs these itself. */
    private static final Pattern RUN_BY_THE_BUILD = Pattern.compile("(?m)^(mvn |benchmarks/|\\./veilsearch demo).*$");

    static List<String> pages() {
        return Stream.concat(
                        Stream.of("README.md", "CHANGELOG.md", "CONTRIBUTING.md", "SECURITY.md"),
                        Rig.files(ROOT.resolve("docs")).stream()
                                .map(page -> ROOT.relativize(page).toString()))
                .filter(page -> page.endsWith(".md"))
                .toList();
    }

    static Stream<String> pagesWithJava() {
        return pages().stream()
                .filter(page -> !assertDoesNotThrow(() -> Checkout.samples(page, "java"))
                        .isEmpty());
    }

    static Stream<String> pagesWithCommands() {
        // That page's commands install jPBC, which the build cannot have.
        return pages().stream()
                .filter(page -> !page.endsWith("benchmarks.md")
                        && !assertDoesNotThrow(() -> commands(page)).isBlank());
    }

    /** The SDK's samples build on each other, and the others stand alone. */
    @ParameterizedTest
    @MethodSource("pagesWithJava")
    void theJavaSamplesRun(String page) throws Exception {
        String imports = Stream.of(
                        "core", "peks", "pre", "fhe", "sdk", "ingest", "search", "search.paillier", "search.pir")
                .map(name -> "import org.veilsearch." + name + ".*;")
                .collect(Collectors.joining());
        Path source = write("Samples.java", """
                import static java.nio.charset.StandardCharsets.UTF_8;
                import java.io.*; import java.math.*; import java.net.*; import java.nio.file.*; import java.time.*; import java.util.*;
                %s
                public class Samples {
                    public static void run(URI address, String token, Path folder) throws Exception { {%s} }
                }
                """.formatted(
                        imports, String.join(page.endsWith("sdk.md") ? "" : "}{", Checkout.samples(page, "java"))));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            loader.setDefaultAssertionStatus(true);
            loader.loadClass("Samples")
                    .getMethod("run", URI.class, String.class, Path.class)
                    .invoke(null, rig.address(), Rig.ADMIN_TOKEN, folder);
        }
    }

    /** As printed, in a shell, beside a service of their own. Only the gateway's port is another. */
    @ParameterizedTest
    @MethodSource("pagesWithCommands")
    @Tag("long")
    void theShellSamplesRun(String page) throws IOException {
        Programs.require("curl");
        String commands = commands(page);
        write("Documents/report.pdf", "The natural gas report");
        write("report.pdf", "The natural gas report");
        write(
                "inbox.mbox",
                "From a@example.org Mon Jan  1 10:00:00 2024\nFrom: a@example.org\nSubject: Fictional\n\nnatural gas\n");
        write("and.txt", "1 3\n2 1 1\n1 1\n\n2 1 0 1 2 AND\n");
        assertThat(write(
                                "veilsearch",
                                "#!/bin/sh\nexec '" + String.join("' '", Programs.java(Main.class)) + "' \"$@\"\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        Shell user = new Shell(folder.resolve(".veilsearch"), URI.create(""))
                .with("VEILSEARCH_SERVER", "")
                .with("VEILSEARCH_TOKEN", "");
        try (Shell.Server service = user.start("serve", "--port", 0)) {
            assertThat(service.address()).hasHost("127.0.0.1");
            String[] beforeAndWithGateway = commands.split("(?m)^(?=(TOKEN=|curl ))", 2);
            if (!commands.contains("keygen\n") && !commands.contains("keygen  ")) {
                user.succeed("keygen");
            }
            run(beforeAndWithGateway[0], user);
            if (beforeAndWithGateway.length > 1) {
                try (Shell.Server gateway = user.start("gateway", "--port", 0)) {
                    String port = ":" + gateway.address().getPort();
                    assertThat(run(beforeAndWithGateway[1].replace(":8471", port), user))
                            .contains("\"name\":\"")
                            .doesNotContain("urn:veilsearch:problem");
                }
            }
        }
    }

    @Test
    void everyLinkLeadsToAPageAndAHeading() throws IOException {
        int links = 0;
        for (Path page : pages().stream().map(ROOT::resolve).toList()) {
            for (Matcher link =
                            Pattern.compile("]\\(([\\w./-]*)(?:#([\\w-]+))?\\)").matcher(Files.readString(page));
                    link.find();
                    links++) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(Files.isDirectory(target) || Files.size(target) > 0)
                        .as(target + " has content")
                        .isTrue();
                if (link.group(2) != null) {
                    assertThat(Files.readAllLines(target).stream()
                                    .filter(line -> line.startsWith("#"))
                                    .map(line -> line.replaceAll("^#+ |[^\\w -]", "")
                                            .replace(' ', '-')
                                            .toLowerCase(Locale.ROOT)))
                            .as(page + " links to " + target)
                            .contains(link.group(2));
                }
            }
        }
        assertThat(links).isGreaterThan(20);
    }

    private static String commands(String page) throws IOException {
        return RUN_BY_THE_BUILD
                .matcher(String.join("", Checkout.samples(page, "sh")))
                .replaceAll("");
    }

    private String run(String commands, Shell user) throws IOException {
        Path output = folder.resolve("output");
        ProcessBuilder shell = new ProcessBuilder("sh", "-ec", commands)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        shell.environment()
                .keySet()
                .removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
        shell.environment().putAll(user.variables);
        shell.environment().putAll(Map.of("HOME", folder.toString(), "PATH", folder + ":" + System.getenv("PATH")));
        assertThat(shell.start().onExit().join().exitValue())
                .as(() -> assertDoesNotThrow(() -> Files.readString(output)))
                .isZero();
        return Files.readString(output);
    }
}
