package org.veilsearch.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.MethodHook;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.SecretBytes;

/** Jazzer is given names as text, and passes over one that names nothing. Then fuzzing only becomes slow. */
class ScriptTest {
    @Test
    void theHookReplacesAMethodThatStretchesPassphrases() throws ReflectiveOperationException {
        MethodHook hook = Arrays.stream(StretchHook.class.getMethods())
                .map(method -> method.getAnnotation(MethodHook.class))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();

        Method hooked = Class.forName(hook.targetClassName())
                .getDeclaredMethod(hook.targetMethod(), char[].class, byte[].class);

        assertThat(hooked.getReturnType()).isEqualTo(SecretBytes.class);
    }

    @Test
    void theScriptNamesOnlyClassesAndPackagesThatExist() throws IOException {
        List<String> paths = Pattern.compile("org\\.veilsearch(\\.\\w+)+")
                .matcher(Files.readString(Path.of("run")))
                .results()
                .map(MatchResult::group)
                .map(name -> name.replace('.', '/') + (name.matches(".*\\.[A-Z]\\w*") ? ".class" : ""))
                .toList();

        assertThat(paths)
                .isNotEmpty()
                .allSatisfy(path -> assertThat(getClass().getClassLoader().getResource(path))
                        .as(path)
                        .isNotNull());
    }
}
