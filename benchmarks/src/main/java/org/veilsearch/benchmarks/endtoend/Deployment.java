package org.veilsearch.benchmarks.endtoend;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.cli.Main;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;
import org.veilsearch.sdk.internal.http.Connection;

/** A service in its own process, and a user of it. */
final class Deployment implements AutoCloseable {
    private static final String PASSPHRASE = "only for benchmarks";

    private final Path folder = Files.createTempDirectory("veilsearch-benchmark");
    private final List<Process> running = new ArrayList<>();
    private final @Nullable String launcher;
    private final Process service;
    private long logRead;

    Deployment(String heap) throws IOException {
        this(heap, null);
    }

    /** The launcher is another build's {@code veilsearch}, which then runs the service and every command. */
    Deployment(String heap, @Nullable String launcher) throws IOException {
        this.launcher = launcher;
        Stream<String> accessLog = Stream.of(
                        "enabled=true",
                        "directory=" + folder,
                        "prefix=access",
                        "rotate=false",
                        "buffered=false",
                        "pattern=%{Content-Length}i %B")
                .map(setting -> "--set=server.tomcat.accesslog." + setting);
        URI address = listen(
                heap, Stream.concat(Stream.of("serve", "--port=0"), accessLog).toArray());
        service = running.get(0);
        Files.writeString(folder.resolve("address"), address.toString());
        command("256m", "keygen");
    }

    /** Starts a command that listens, until this deployment is closed. */
    URI listen(String heap, Object... arguments) throws IOException {
        Process process = veilsearch(heap, arguments)
                .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                .start();
        running.add(process);
        return process.errorReader(UTF_8)
                .lines()
                .flatMap(
                        line -> Pattern.compile("http://[\\d.:]+").matcher(line).results())
                .map(found -> URI.create(found.group()))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(arguments[0] + " did not start"));
    }

    Process start(String heap, Path log, Class<?> main, Object... arguments) throws IOException {
        Process process = java(heap, main, arguments)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        running.add(process);
        return process;
    }

    String lastOutput() throws IOException {
        return Files.readString(folder.resolve("command.log"));
    }

    /** Anonymous memory is the heap and all native memory, and file-backed memory the jars and mapped indexes. */
    String serviceMemory() throws IOException {
        return Files.readAllLines(Path.of("/proc/" + service.pid() + "/status")).stream()
                .filter(line -> line.matches("(RssAnon|RssFile|Threads):.*"))
                .map(line -> line.replaceAll("\\s+", " "))
                .collect(Collectors.joining(", "));
    }

    Path folder() {
        return folder;
    }

    /** Runs a command to its end, and returns its seconds, with the JVM's start and the unlocking of the keyring. */
    double command(String heap, Object... arguments) throws IOException {
        return time(veilsearch(heap, arguments), arguments);
    }

    double run(String heap, Class<?> main, Object... arguments) throws IOException {
        return time(java(heap, main, arguments), arguments);
    }

    /** As {@link #command}, for a script. */
    double launch(String... command) throws IOException {
        return time(asUser(List.of(command)), command);
    }

    private double time(ProcessBuilder process, Object[] arguments) throws IOException {
        long start = System.nanoTime();
        if (process.redirectErrorStream(true)
                        .redirectOutput(folder.resolve("command.log").toFile())
                        .start()
                        .onExit()
                        .join()
                        .exitValue()
                != 0) {
            throw new IllegalStateException(Arrays.toString(arguments) + " failed: " + lastOutput());
        }
        return (System.nanoTime() - start) / 1e9;
    }

    DocumentCollection open(String name) throws IOException {
        return client(keyring()).stateFolder(folder).build().open(name);
    }

    /** A plain GET from the service, with nothing of the SDK. */
    InputStream get(String path) throws IOException {
        URLConnection request = address(folder).resolve(path).toURL().openConnection();
        request.setRequestProperty("Authorization", "Bearer " + token(folder));
        request.setRequestProperty("Accept", "*/*");
        return request.getInputStream();
    }

    Connection connect() throws IOException {
        return new Connection(
                address(folder), SecretBytes.copyOf(token(folder).getBytes(UTF_8)), ConnectionOptions.defaults());
    }

    Keyring keyring() {
        return keyring(folder);
    }

    Veilsearch.Builder client(Keyring keyring) throws IOException {
        return client(folder, keyring);
    }

    /** For a process that a deployment has started. */
    static Veilsearch.Builder clientInChild() throws IOException {
        Path home = Path.of(System.getenv("VEILSEARCH_HOME"));
        return client(home, keyring(home)).stateFolder(home);
    }

    private static Keyring keyring(Path home) {
        return Keyring.open(home.resolve("keyring"), PASSPHRASE.toCharArray());
    }

    private static Veilsearch.Builder client(Path home, Keyring keyring) throws IOException {
        return Veilsearch.builder(address(home), token(home)).masterKey(keyring).temporaryState();
    }

    private static URI address(Path home) throws IOException {
        return URI.create(Files.readString(home.resolve("address")));
    }

    private static String token(Path home) throws IOException {
        return Files.readString(home.resolve("service/admin-token")).strip();
    }

    /** The bytes in the bodies of each request and its answer since the last call, as the service logged them. */
    List<Long> newExchanges() throws IOException {
        // The service writes its line just after it has answered.
        UncheckedWaits.sleep(10);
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
        running.forEach(Process::destroy);
        running.forEach(process -> process.onExit().join());
        FileSystemUtils.deleteRecursively(folder);
    }

    private ProcessBuilder veilsearch(String heap, Object... arguments) {
        if (launcher == null) {
            return java(heap, Main.class, arguments);
        }
        ProcessBuilder process = asUser(
                Stream.concat(Stream.of(launcher), Arrays.stream(arguments).map(Object::toString))
                        .toList());
        process.environment().put("JAVA_OPTS", "-Xmx" + heap);
        return process;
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
        return asUser(command);
    }

    private ProcessBuilder asUser(List<String> command) {
        ProcessBuilder process = new ProcessBuilder(command);
        process.environment()
                .keySet()
                .removeIf(name -> name.startsWith("VEILSEARCH_") && !name.equals("VEILSEARCH_KERNEL"));
        process.environment().putAll(Map.of("VEILSEARCH_HOME", folder.toString(), "VEILSEARCH_PASSPHRASE", PASSPHRASE));
        return process;
    }
}
