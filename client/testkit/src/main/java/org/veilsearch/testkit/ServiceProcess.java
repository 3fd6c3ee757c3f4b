package org.veilsearch.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;

/** The standalone service in a child JVM, with a temporary folder for all that it needs. */
record ServiceProcess(Process process, Path folder, URI address) implements AutoCloseable {
    /** Names another standalone jar than the one that the kit carries. */
    static final String JAR_PROPERTY = "veilsearch.testkit.jar";

    private static final Pattern SERVING = Pattern.compile("Serving .* at (http://127\\.0\\.0\\.1:\\d+)\\R");
    private static final Duration LONGEST_START = Duration.ofMinutes(3);

    /** The variables of the application, such as its database's, must not reach the service. */
    private static final String INHERITED_VARIABLES = "(?i)PATH|LANG|LC_.*|LD_LIBRARY_PATH|SystemRoot|windir";

    static ServiceProcess start(String adminToken) {
        try {
            Path folder = Files.createTempDirectory("veilsearch-test");
            Process process = null;
            try {
                process = launch(folder, adminToken);
                return new ServiceProcess(process, folder, awaitAddress(process, folder.resolve("log")));
            } catch (IOException | RuntimeException e) {
                if (process != null) {
                    process.destroyForcibly().onExit().join();
                }
                delete(folder);
                throw e;
            }
        } catch (IOException e) {
            throw new VeilsearchException(
                    "The test's service cannot be started: " + DurableFiles.reason(e) + "; check java.io.tmpdir", e);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        delete(folder);
    }

    private static Process launch(Path folder, String adminToken) throws IOException {
        String given = System.getProperty(JAR_PROPERTY);
        Path jar =
                given == null ? unpack("service.jar", folder) : Path.of(given).toAbsolutePath();
        Path classes = folder.resolve("classes");
        unpack(
                ServiceLauncher.class.getSimpleName() + ".class",
                classes.resolve(ServiceLauncher.class.getPackageName().replace('.', '/')));
        ProcessBuilder java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+IgnoreUnrecognizedVMOptions",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        jar + File.pathSeparator + classes,
                        ServiceLauncher.class.getName(),
                        jar.toString(),
                        "--server.port=0",
                        "--veilsearch.limits.reserved-disk=16MB",
                        "--veilsearch.data=" + folder.resolve("data"))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        java.environment().keySet().removeIf(name -> !name.matches(INHERITED_VARIABLES));
        java.environment().put("VEILSEARCH_ADMIN_TOKEN", adminToken);
        return java.start();
    }

    private static Path unpack(String resource, Path folder) throws IOException {
        try (InputStream in = ServiceProcess.class.getResourceAsStream(resource)) {
            if (in == null) {
                throw new VeilsearchException("This build of the test kit lacks its " + resource
                        + "; install it without -Dquick, or set " + JAR_PROPERTY + " to the standalone jar");
            }
            Path file = Files.createDirectories(folder).resolve(resource);
            Files.copy(in, file);
            return file;
        }
    }

    private static URI awaitAddress(Process process, Path log) throws IOException {
        for (long start = System.nanoTime(); ; UncheckedWaits.sleep(50)) {
            boolean hasFailed = !process.isAlive() || System.nanoTime() - start > LONGEST_START.toNanos();
            String said = Files.readString(log, ISO_8859_1);
            Matcher serving = SERVING.matcher(said);
            if (serving.find()) {
                return URI.create(requireNonNull(serving.group(1)));
            } else if (hasFailed) {
                throw new VeilsearchException("The test's service did not start, and said: " + said.strip());
            }
        }
    }

    /** What cannot be deleted is left to the system, and fails no test. */
    private static void delete(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException | UncheckedIOException e) {
            System.getLogger(ServiceProcess.class.getName()).log(System.Logger.Level.DEBUG, "Left " + folder, e);
        }
    }
}
