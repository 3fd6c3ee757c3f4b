package org.veilsearch.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;
import org.veilsearch.testing.Rig;

/** Passes bytes to a test's server, and can make its next answers fail after it has done the work. */
final class Relay implements AutoCloseable {
    private static final byte[] FAILURE =
            "HTTP/1.1 500 Failed\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".getBytes(UTF_8);

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger failuresLeft = new AtomicInteger();
    private volatile Fault fault = Fault.ERROR;

    Relay(URI server) throws IOException {
        start(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket target = new Socket(InetAddress.getLoopbackAddress(), server.getPort());
                client.setTcpNoDelay(true);
                target.setTcpNoDelay(true);
                start(() -> {
                    try (target) {
                        client.getInputStream().transferTo(target.getOutputStream());
                    }
                });
                start(() -> answer(target, client));
            }
        });
    }

    String address() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    void fail(Fault how, int answers) {
        fault = how;
        failuresLeft.set(answers);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    private void answer(Socket target, Socket client) throws IOException {
        try (client) {
            byte[] buffer = new byte[1 << 16];
            for (int count = target.getInputStream().read(buffer);
                    count >= 0;
                    count = target.getInputStream().read(buffer)) {
                if (new String(buffer, 0, count, UTF_8).startsWith("HTTP/1.1 2")
                        && failuresLeft.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                    client.getOutputStream().write(fault == Fault.ERROR ? FAILURE : new byte[0]);
                    UncheckedWaits.sleep(fault == Fault.SILENCE ? 5000 : 0);
                    return;
                }
                client.getOutputStream().write(buffer, 0, count);
            }
        }
    }

    private void start(Rig.Action action) {
        threads.execute(() -> {
            try {
                action.run();
            } catch (IOException | VeilsearchException e) {
                // One end has closed.
            }
        });
    }

    enum Fault {
        ERROR,
        SILENCE,
        RESET
    }
}
