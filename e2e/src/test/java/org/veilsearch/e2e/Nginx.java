package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;
import org.veilsearch.testing.Programs;

/** nginx on loopback with nothing set but {@code proxy_pass}, and its files in a folder. */
record Nginx(Process process, URI address, Path accessLog) implements AutoCloseable {

    static Nginx inFrontOf(URI upstream, Path folder) throws IOException {
        Path program = Programs.require("nginx", "/usr/sbin");
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path settings = Files.writeString(folder.resolve("nginx.conf"), """
                daemon off;
                master_process off;
                pid nginx.pid;
                events {}
                http {
                  access_log access.log;
                  client_body_temp_path body; proxy_temp_path proxy;
                  fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
                  server {
                    listen 127.0.0.1:%d;
                    location / { proxy_pass %s; }
                  }
                }
                """.formatted(port, upstream));
        Path errors = folder.resolve("error.log");
        Process process = new ProcessBuilder(
                        program.toString(), "-p", folder.toString(), "-c", settings.toString(), "-e", errors.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        while (process.isAlive() && Files.notExists(folder.resolve("nginx.pid"))) {
            UncheckedWaits.sleep(20);
        }
        assertThat(process.isAlive()).as(Files.readString(errors)).isTrue();
        return new Nginx(process, URI.create("http://127.0.0.1:" + port), folder.resolve("access.log"));
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
