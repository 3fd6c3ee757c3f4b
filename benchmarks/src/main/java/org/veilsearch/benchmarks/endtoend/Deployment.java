package org.veilsearch.benchmarks.endtoend;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.cli.Main;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.Pauses;

/** A service in its own process, and a user of it. */
final class Deployment implements AutoCloseable {
    private static final String PASSPHRASE = "only for benchmarks";

    private final Path folder = Files.createTempDirectory("veilsearch-benchmark");
    private final Process service;
    private final URI address;
    private long logRead;

    Deployment(String heap) throws IOException {
        Stream<String> accessLog = Stream.of(
                        "enabled=true",
                        "directory=" + folder,
                        "prefix=access",
                        "rotate=false",
                        "buffered=false",
                        "pattern=%{Content-Length}i %B")
                .map(setting -> "--set=server.tomcat.accesslog." + setting);
        service = java(
                        heap,
                        Main.class,
                        Stream.concat(Stream.of("serve", "--port=0"), accessLog).toArray())
                .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                .start();
        BufferedReader notes = new BufferedReader(new InputStreamReader(service.getErrorStream(), UTF_8));
        address = notes.lines()
                .flatMap(
                        line -> Pattern.compile("http://[\\d.:]+").matcher(line).results())
                .map(found -> URI.create(found.group()))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("The service did not start"));
        command("256m", "keygen");
    }

    Path folder() {
        return folder;
    }

    /** Runs a command to its end, and returns its seconds, with the JVM's start and the unlocking of the keyring. */
    double command(String heap, Object... arguments) throws IOException {
        return run(heap, Main.class, arguments);
    }

    double run(String heap, Class<?> main, Object... arguments) throws IOException {
        Path log = folder.resolve("command.log");
        long start = System.nanoTime();
        Process process = java(heap, main, arguments)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (process.onExit().join().exitValue() != 0) {
            throw new IllegalStateException(Arrays.toString(arguments) + " failed: " + Files.readString(log));
        }
        return (System.nanoTime() - start) / 1e9;
    }

    DocumentCollection open(String name) throws IOException {
        return Veilsearch.builder(
                        address,
                        SecretBytes.copyOf(Files.readString(folder.resolve("service/admin-token"))
                                .strip()
                                .getBytes(UTF_8)))
                .masterKey(Keyring.open(folder.resolve("keyring"), PASSPHRASE.toCharArray()))
                .stateFolder(folder)
                .build()
                .open(name);
    }

    /** The bytes in the bodies of each request and its answer since the last call, as the service logged them. */
    List<Long> newExchanges() throws IOException {
        // The service writes its line just after it has answered.
        Pauses.sleep(10);
        try (InputStream in = Files.newInputStream(folder.resolve("access.log"))) {
            in.skipNBytes(logRead);
            byte[] lines = in.readAllBytes();
            logRead += lines.length;
            return new String(lines, UTF_8)
                    .lines()
                    .map(line -> Arrays.stream(line.replace("-", "0").split(" "))
                            .mapToLong(Long::parseLong)
                            .sum())
                    .toList();
        }
    }

    /** Of this process and the service together. */
    double cpuMillis() {
        return Stream.of(ProcessHandle.current(), service.toHandle())
                .mapToLong(process ->
                        process.info().totalCpuDuration().orElseThrow().toMillis())
                .sum();
    }

    /** The bytes in blobs, by the four letters with which each starts. */
    Map<String, Long> storedBytes() throws IOException {
        Map<String, Long> bytes = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder.resolve("service/blobs"))) {
            for (Path blob : all.filter(Files::isRegularFile).toList()) {
                try (InputStream in = Files.newInputStream(blob)) {
                    bytes.merge(new String(in.readNBytes(4), UTF_8), Files.size(blob), Long::sum);
                }
            }
        }
        return bytes;
    }

    /** All but the documents themselves. */
    long indexBytes() throws IOException {
        return storedBytes().entrySet().stream()
                .filter(kind -> !kind.getKey().equals("DREC"))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    @Override
    public void close() throws IOException {
        service.destroy();
        service.onExit().join();
        FileSystemUtils.deleteRecursively(folder);
    }

    private ProcessBuilder java(String heap, Class<?> main, Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heap,
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        Arrays.stream(arguments).map(Object::toString).forEach(command::add);
        ProcessBuilder process = new ProcessBuilder(command);
        process.environment()
                .keySet()
                .removeIf(name -> name.startsWith("VEILSEARCH_") && !name.equals("VEILSEARCH_KERNEL"));
        process.environment().putAll(Map.of("VEILSEARCH_HOME", folder.toString(), "VEILSEARCH_PASSPHRASE", PASSPHRASE));
        return process;
    }
}
