import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Compiles the native library with the system's C compiler ({@code CC}, or {@code cc}, with {@code CFLAGS}), and on
 * Linux also with the cross compiler for the other processor, if that is installed. Where a library cannot be built it
 * leaves the reason in its place, and the Java kernels take over.
 *
 * <p>The source folder holds the rings' kernels, and each folder in it one more family of kernels. A family has a
 * {@code bridge.c} with its JNI entry points, which is compiled once, and a {@code form.c}, which is compiled once for
 * each form. They start from {@code bridge.h} and {@code form.h}. The family's Java side and tests are in the package
 * {@code org.veilsearch.core.internal.FAMILY}, where {@code .ci/native} looks for them.
 *
 * <p>Arguments: the source folder, a work folder, the output folder, and then options for tests. {@code --strict} fails
 * on any warning or error, {@code --host-only} uses no cross compiler, and {@code --emulate-avx512} builds that form on
 * SIMDe.
 */
final class BuildNative {
    /** The kernels fuse products only where they say so, and reinterpret the arrays that they are given. */
    private static final String FLAGS = "-std=c11 -fvisibility=hidden -ffp-contract=off -fno-strict-aliasing"
            + " -Wall -Wextra -Wpedantic -Wshadow -Wconversion";

    /** By the JVM's name for the processor. */
    private static final Map<String, String> LINUX_CROSS_COMPILERS =
            Map.of("amd64", "x86_64-linux-gnu-gcc", "aarch64", "aarch64-linux-gnu-gcc");

    private static final String SYSTEM =
            System.getProperty("os.name").toLowerCase(Locale.ROOT).replaceAll(" .*", "");

    private final Path sources;
    private final Path work;
    private final Path output;
    private final List<String> options;
    private final String processor;
    private final List<String> compiler;

    private BuildNative(String[] args, String processor, String compiler) throws IOException {
        // NativeLibrary looks in the folder of the same name.
        String platform = SYSTEM + "-" + processor;
        this.sources = Path.of(args[0]);
        this.work = Files.createDirectories(Path.of(args[1], platform));
        this.output = Files.createDirectories(Path.of(args[2], platform));
        this.options = List.of(args).subList(3, args.length);
        this.processor = processor;
        this.compiler = words(compiler);
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        String host = System.getProperty("os.arch");
        String compiler = System.getenv().getOrDefault("CC", "");
        String flags = System.getenv().getOrDefault("CFLAGS", "");
        new BuildNative(args, host, (compiler.isBlank() ? "cc" : compiler) + " -O3 " + flags).build();
        if (SYSTEM.equals("linux") && !List.of(args).contains("--host-only")) {
            for (Map.Entry<String, String> cross : LINUX_CROSS_COMPILERS.entrySet()) {
                if (!cross.getKey().equals(host) && isInstalled(cross.getValue())) {
                    new BuildNative(args, cross.getKey(), cross.getValue() + " -O3").build();
                }
            }
        }
    }

    private static boolean isInstalled(String program) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(":"))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }

    private void build() throws IOException, InterruptedException {
        Path library = output.resolve(System.mapLibraryName("veilsearch"));
        Path reason = output.resolve("not-built.txt");
        Path record = work.resolve("built-from.txt");
        List<List<String>> commands = commands(library);
        String inputs = commands + "\n" + sourceVersions();
        if (Files.exists(library)
                && Files.exists(record)
                && Files.readString(record).equals(inputs)) {
            return;
        }
        for (Path stale : List.of(record, library, reason)) {
            Files.deleteIfExists(stale);
        }
        try {
            for (List<String> command : commands) {
                run(command);
            }
            Files.writeString(record, inputs);
        } catch (IOException e) {
            Files.deleteIfExists(library);
            if (options.contains("--strict")) {
                throw e;
            }
            Files.writeString(reason, "the build found no working C compiler (" + e.getMessage() + ")");
            System.err.println("warning: no native library for " + output.getFileName() + " (" + e.getMessage()
                    + "); Veilsearch will use its slower Java kernels there");
        }
    }

    private List<String> sourceVersions() throws IOException {
        try (Stream<Path> files = Files.walk(sources)) {
            return files.sorted()
                    .map(file -> file + " " + file.toFile().lastModified())
                    .toList();
        }
    }

    private List<Unit> units() throws IOException {
        // GCC for Windows spills vectors to a stack that it does not align for them.
        boolean vectors = List.of("amd64", "x86_64").contains(processor) && !SYSTEM.equals("windows");
        boolean emulate = options.contains("--emulate-avx512");
        boolean neon = processor.equals("aarch64");
        String defines = (vectors ? "-DVS_X86" : neon ? "-DVS_ARM" : "") + (emulate ? " -DVS_EMULATE_AVX512" : "");
        String avx512 = emulate ? "-mavx2 -mfma -Wno-psabi" : "-mavx512f -mavx512bw";
        List<Unit> units = new ArrayList<>(List.of(new Unit(sources.resolve("cpu.c"), "cpu.o", defines)));
        for (Path family : families()) {
            String prefix = family.equals(sources) ? "" : family.getFileName() + "-";
            Path form = family.resolve("form.c");
            units.add(new Unit(family.resolve("bridge.c"), prefix + "bridge.o", defines));
            units.add(new Unit(form, prefix + "portable.o", ""));
            if (vectors) {
                units.add(new Unit(form, prefix + "avx2.o", "-DVS_FORM_AVX2 -mavx2 -mfma"));
                units.add(new Unit(form, prefix + "avx512.o", defines + " -DVS_FORM_AVX512 " + avx512));
            } else if (neon) {
                units.add(new Unit(form, prefix + "neon.o", "-DVS_FORM_NEON"));
            }
        }
        return units;
    }

    private List<Path> families() throws IOException {
        try (Stream<Path> folders = Files.walk(sources, 1)) {
            return folders.filter(folder -> Files.exists(folder.resolve("form.c")))
                    .sorted()
                    .toList();
        }
    }

    private List<List<String>> commands(Path library) throws IOException {
        List<List<String>> commands = new ArrayList<>();
        List<String> link = new ArrayList<>(compiler);
        link.addAll(List.of("-shared", "-o", library.toString()));
        if (SYSTEM.equals("linux")) {
            // Under another C library a missing symbol then fails the load, and not the first call.
            link.add("-Wl,-z,now");
        }
        for (Unit unit : units()) {
            commands.add(compile(unit));
            link.add(work.resolve(unit.object()).toString());
        }
        commands.add(link);
        return commands;
    }

    private List<String> compile(Unit unit) {
        Path headers = Path.of(System.getProperty("java.home"), "include");
        String systemHeaders = Map.of("mac", "darwin", "windows", "win32").getOrDefault(SYSTEM, SYSTEM);
        List<String> command = new ArrayList<>(compiler);
        command.addAll(words(FLAGS + " " + unit.flags()));
        command.addAll(
                words((SYSTEM.equals("windows") ? "" : "-fPIC") + (options.contains("--strict") ? " -Werror" : "")));
        command.addAll(List.of("-I" + sources, "-I" + headers, "-I" + headers.resolve(systemHeaders)));
        command.addAll(List.of("-c", unit.source().toString()));
        command.addAll(List.of("-o", work.resolve(unit.object()).toString()));
        return command;
    }

    private static void run(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        System.err.print(new String(process.getInputStream().readAllBytes(), Charset.defaultCharset()));
        if (process.waitFor() != 0) {
            throw new IOException(command.get(0) + " failed with status " + process.exitValue());
        }
    }

    private static List<String> words(String text) {
        return Stream.of(text.split("\\s+")).filter(word -> !word.isEmpty()).toList();
    }

    private record Unit(Path source, String object, String flags) {}
}
