package org.veilsearch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.veilsearch.service.internal.standalone.StandaloneMain;

/** The standalone service in a process of its own, which a test can kill. */
public final class ServiceProcess implements AutoCloseable {
    private final Path data;
    private final Map<String, String> settings;
    private Process process;
    private URI address;

    public ServiceProcess(Path data, Map<String, String> settings) {
        this.data = data;
        this.settings = new HashMap<>(settings);
        this.settings.put("server.port", "0");
        start();
    }

    public URI address() {
        return address;
    }

    public long pid() {
        return process.pid();
    }

    /** On the port that it had before, if any. */
    public void start() {
        List<String> command = new ArrayList<>(Programs.java(StandaloneMain.class));
        command.add("--veilsearch.data=" + data);
        settings.forEach((key, value) -> command.add("--" + key + "=" + value));
        ProcessBuilder builder = new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("VEILSEARCH_ADMIN_TOKEN", Rig.ADMIN_TOKEN);
        process = assertDoesNotThrow(builder::start);
        String line = process.errorReader(UTF_8)
                .lines()
                .filter(each -> each.matches("(Serving|error).*"))
                .findFirst()
                .orElse("");
        assertThat(line).startsWith("Serving");
        address = URI.create(line.substring(line.lastIndexOf(' ') + 1));
        settings.put("server.port", String.valueOf(address.getPort()));
    }

    /** By SIGKILL. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
