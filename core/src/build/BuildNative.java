import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Compiles the native library with the system's C compiler ({@code CC}, or {@code cc}; {@code CFLAGS} is added).
 *
 * <p>Arguments: the source folder, a work folder, the output folder, and optionally {@code --emulate-avx512}, which
 * builds that form on SIMDe for tests. Without a working compiler it leaves the reason in place of the library, and the
 * Java kernels take over. A fault in our own source fails the build.
 */
final class BuildNative {
    /** The kernels fuse products only where they say so, and reinterpret the arrays that they are given. */
    private static final String FLAGS = "-std=c11 -O3 -fPIC -fvisibility=hidden -ffp-contract=off -fno-strict-aliasing"
            + " -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror";

    private final Path sources;
    private final Path work;

    private BuildNative(Path sources, Path work) {
        this.sources = sources;
        this.work = work;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        BuildNative build = new BuildNative(Path.of(args[0]), Files.createDirectories(Path.of(args[1])));
        Path folder = Files.createDirectories(Path.of(args[2], platform()));
        Path library = folder.resolve(System.mapLibraryName("veilsearch"));
        Path reason = folder.resolve("not-built.txt");
        if (build.isCurrent(library)) {
            return;
        }
        Files.deleteIfExists(library);
        Files.deleteIfExists(reason);
        try {
            build.checkCompiler();
        } catch (IOException e) {
            String text = "the build found no working C compiler ("
                    + e.getMessage().lines().findFirst().orElse("") + ")";
            Files.writeString(reason, text);
            System.err.println("warning: " + text + "; Veilsearch will use its slower Java kernels");
            return;
        }
        build.link(library, List.of(args).contains("--emulate-avx512"));
    }

    /** NativeLibrary looks in the folder of the same name. */
    private static String platform() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).replaceAll(" .*", "");
        return system + "-" + System.getProperty("os.arch");
    }

    private boolean isCurrent(Path library) throws IOException {
        if (!Files.exists(library)) {
            return false;
        }
        FileTime built = Files.getLastModifiedTime(library);
        try (Stream<Path> files = Files.list(sources)) {
            return files.allMatch(file -> file.toFile().lastModified() < built.toMillis());
        }
    }

    private void checkCompiler() throws IOException, InterruptedException {
        Path probe = Files.writeString(work.resolve("probe.c"), "#include <jni.h>\njint probe;\n");
        compile(List.of(
                "-shared", probe.toString(), "-o", work.resolve("probe.out").toString()));
    }

    private void link(Path library, boolean emulate) throws IOException, InterruptedException {
        boolean x86 = List.of("amd64", "x86_64").contains(System.getProperty("os.arch"));
        String defines = (x86 ? "-DVS_X86" : "") + (emulate ? " -DVS_EMULATE_AVX512" : "");
        List<String> arguments = new ArrayList<>(List.of("-shared", "-o", library.toString()));
        arguments.add(object("bridge.c", "bridge", defines));
        arguments.add(object("cpu.c", "cpu", defines));
        arguments.add(object("form.c", "portable", ""));
        if (x86) {
            String instructions = emulate ? "-mavx2 -mfma -Wno-psabi" : "-mavx512f -mavx512bw";
            arguments.add(object("form.c", "avx2", "-DVS_FORM_AVX2 -mavx2 -mfma"));
            arguments.add(object("form.c", "avx512", defines + " -DVS_FORM_AVX512 " + instructions));
        }
        compile(arguments);
    }

    private String object(String source, String name, String flags) throws IOException, InterruptedException {
        String object = work.resolve(name + ".o").toString();
        List<String> arguments = new ArrayList<>(words(flags));
        arguments.addAll(List.of("-c", sources.resolve(source).toString(), "-o", object));
        compile(arguments);
        return object;
    }

    private static void compile(List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(words(System.getenv().getOrDefault("CC", "cc")));
        command.addAll(words(FLAGS + " " + System.getenv().getOrDefault("CFLAGS", "")));
        try (Stream<Path> headers = Files.walk(Path.of(System.getProperty("java.home"), "include"), 1)) {
            headers.filter(Files::isDirectory).forEach(folder -> command.add("-I" + folder));
        }
        command.addAll(arguments);
        Process compiler = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(compiler.getInputStream().readAllBytes(), Charset.defaultCharset());
        if (compiler.waitFor() != 0) {
            throw new IOException(command.get(0) + " failed: " + output);
        }
    }

    private static List<String> words(String text) {
        return Stream.of(text.split("\\s+")).filter(word -> !word.isEmpty()).toList();
    }
}
