package org.veilsearch.core.internal.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.Kernel;

/** A library is loaded once, so each case has a JVM of its own. */
@EnabledOnOs(OS.LINUX)
class NativeLibraryTest {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String WARNING = "Using the slower Java kernels";
    private static final String SQUARE = " [1, 2, 1, 0]";
    private static final String NATIVE_SQUARE = Kernel.available().get(0) + SQUARE;

    @TempDir
    Path folder;

    @Test
    void leavesNothingInTheTemporaryFolder() throws Exception {
        assumeLibrary();
        assertThat(square("-Djava.io.tmpdir=" + folder)).contains(NATIVE_SQUARE).doesNotContain(WARNING);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void fallsBackWithoutATemporaryFolderUnlessGivenAnother() throws Exception {
        assumeLibrary();
        String absent = "-Djava.io.tmpdir=" + folder.resolve("absent");

        assertFallsBack(square(absent), "absent", "-Dveilsearch.native.tmpdir");
        assertThat(square(absent, "-Dveilsearch.native.tmpdir=" + folder)).contains(NATIVE_SQUARE);
    }

    @Test
    void fallsBackWhereTheTemporaryFolderForbidsRunningCode() throws Exception {
        assumeLibrary();
        // The mount lasts only as long as its command, and nobody else sees it.
        List<String> noexec = List.of(
                "unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                "mount -t tmpfs -o noexec none \"$0\" && exec \"$@\"",
                folder.toString());
        assumeTrue(succeeds(join(noexec, List.of("true"))), "this system gives no private mounts");

        assertFallsBack(
                run(Map.of(), join(noexec, java(Square.class, "-Djava.io.tmpdir=" + folder))),
                "UnsatisfiedLinkError",
                "-Dveilsearch.native.tmpdir");
    }

    @Test
    void fallsBackWhenTheNamedFileIsNoLibraryOfOurs() throws Exception {
        Path text = Files.writeString(folder.resolve("text.so"), "not a library");
        Path other = Path.of(System.getProperty("java.home"), "lib", "libsyslookup.so");
        for (Path file : List.of(folder.resolve("absent.so"), text, other)) {
            assertFallsBack(square("-Dveilsearch.native.library=" + file), "leave out -Dveilsearch.native.library");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"veilsearch.native.library", "veilsearch.native.tmpdir"})
    void fallsBackWhenASettingIsNoPath(String property) throws Exception {
        assumeLibrary();
        // The C locale cannot spell this name.
        Path options = Files.writeString(folder.resolve("options"), "-D" + property + "=dossier-é");

        assertFallsBack(
                run(Map.of("LC_ALL", "C"), java(Square.class, "@" + options)), "InvalidPathException", property);
    }

    @Test
    void fallsBackOnAPlatformThatTheBuildLacks() throws Exception {
        assertFallsBack(square("-Dos.arch=riscv64"), "no native library for linux-riscv64");
    }

    @Test
    @EnabledForJreRange(minVersion = 24)
    void fallsBackWhenNativeAccessIsDenied() throws Exception {
        assumeLibrary();
        assertFallsBack(square("--illegal-native-access=deny"), "--enable-native-access");
    }

    @Test
    void eachClassLoaderGetsTheBundledLibrary() throws Exception {
        assumeLibrary();
        assertThat(run(Map.of(), java(TwoLoaders.class)))
                .contains("first " + NATIVE_SQUARE, "second " + NATIVE_SQUARE)
                .doesNotContain(WARNING);
    }

    @Test
    void onlyOneClassLoaderGetsANamedLibrary() throws Exception {
        assumeLibrary();
        URL library = Kernel.class.getResource("native/linux-" + System.getProperty("os.arch") + "/libveilsearch.so");
        String output =
                run(Map.of(), java(TwoLoaders.class, "-Dveilsearch.native.library=" + Path.of(library.toURI())));

        assertThat(output).contains("first " + NATIVE_SQUARE);
        assertFallsBack(output, "already loaded in another classloader");
    }

    /** No compiler, one that always fails, and one that would round wrongly. */
    @ParameterizedTest
    @ValueSource(strings = {"absent-compiler", "false", "cc -ffast-math"})
    void aBuildWithoutAWorkingCompilerLeavesItsReason(String compiler) throws Exception {
        Path classes = folder.resolve("classes");
        String output = classes.resolve("org/veilsearch/core/native").toString();
        List<String> build =
                List.of(JAVA, "src/build/BuildNative.java", "src/main/c", folder.toString(), output, "--host-only");
        assertThat(run(Map.of("CC", compiler), build)).contains("warning: no native library");

        // The real build's library is on the class path too, so this one's folder takes a name that it lacks.
        Files.move(Path.of(output, "linux-" + System.getProperty("os.arch")), Path.of(output, "linux-other"));
        List<String> command = List.of(
                JAVA, "-Dos.arch=other", "-cp", classes + File.pathSeparator + CLASS_PATH, Square.class.getName());
        assertFallsBack(run(Map.of(), command), "no working C compiler", compiler.split(" ", 2)[0]);
    }

    private static void assertFallsBack(String output, String... reasons) {
        assertThat(output).containsOnlyOnce(WARNING).contains(reasons).contains(Kernel.JAVA + SQUARE);
    }

    private static void assumeLibrary() {
        assumeTrue(Kernel.PORTABLE.isAvailable(), "this build has no native library");
    }

    private static String square(String... options) throws Exception {
        return run(Map.of(), java(Square.class, options));
    }

    private static List<String> java(Class<?> main, String... options) {
        return join(join(List.of(JAVA), List.of(options)), List.of("-cp", CLASS_PATH, main.getName()));
    }

    private static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static boolean succeeds(List<String> command) throws InterruptedException {
        try {
            return new ProcessBuilder(command).start().waitFor() == 0;
        } catch (IOException absent) {
            return false;
        }
    }

    private static String run(Map<String, String> environment, List<String> command) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().remove("VEILSEARCH_KERNEL");
        builder.environment().putAll(environment);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    static final class TwoLoaders {
        /** A loader that is collected gives up its library. */
        static final List<ClassLoader> KEPT_ALIVE = new ArrayList<>();

        private TwoLoaders() {}

        public static void main(String[] args) throws Exception {
            URL[] classes = Stream.of(Kernel.class, Square.class)
                    .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                    .toArray(URL[]::new);
            for (String name : List.of("first", "second")) {
                ClassLoader loader = new URLClassLoader(classes, ClassLoader.getPlatformClassLoader());
                KEPT_ALIVE.add(loader);
                Object square = loader.loadClass(Square.class.getName())
                        .getConstructor()
                        .newInstance();
                System.out.println(name + " " + ((Supplier<?>) square).get());
            }
        }
    }
}
