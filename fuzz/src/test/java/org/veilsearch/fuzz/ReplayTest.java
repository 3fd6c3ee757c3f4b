package org.veilsearch.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReplayTest {
    private static final Pattern DECLARED_KIND = Pattern.compile("new (?:Sealed)?Format\\(\\s*\"([A-Z]{4})\"");

    /** A seed that is refused would leave the fuzzer at the door. */
    @ParameterizedTest
    @EnumSource
    void seedsAreAccepted(Target target) {
        assertThat(target.parsers().values())
                .isNotEmpty()
                .allSatisfy(parser -> assertThat(parser.seeds())
                        .as(parser.tag())
                        .isNotEmpty()
                        .allSatisfy(seed -> assertThatCode(() -> parser.use().accept(seed))
                                .as(parser.tag())
                                .doesNotThrowAnyException()));
    }

    /** A finding's name is its target, a hyphen, and what is wrong with it. */
    @ParameterizedTest
    @MethodSource("findings")
    void findingsNoLongerCrash(Path finding) throws IOException {
        String name = finding.getFileName().toString();
        Target target = Target.named(name.substring(0, name.indexOf('-')));

        assertThat(target.run(Files.readAllBytes(finding), new Tally()))
                .as("a parser has its tag")
                .isTrue();
    }

    @Test
    void everyKindInTheSourceHasAParser() throws IOException {
        Set<String> declared = new TreeSet<>();
        try (Stream<Path> files = Files.find(Path.of(".."), Integer.MAX_VALUE, (file, attributes) -> isSource(file))) {
            for (Path file : files.toList()) {
                DECLARED_KIND.matcher(Files.readString(file)).results().forEach(kind -> declared.add(kind.group(1)));
            }
        }

        assertThat(Arrays.stream(Target.values())
                        .flatMap(target -> target.parsers().keySet().stream())
                        .filter(tag -> tag.matches("[A-Z]{4}")))
                .containsExactlyInAnyOrderElementsOf(declared);
    }

    static List<Path> findings() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/findings"))) {
            return files.sorted().toList();
        }
    }

    private static boolean isSource(Path file) {
        return file.toString().replace('\\', '/').matches(".*/src/main/java/.*\\.java");
    }
}
