package org.veilsearch.sdk.internal.http;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;

/** Makes the sockets under OkHttp, whose own would be slow. An interceptor could set the options, but not the buffers. */
final class TunedSockets extends SocketFactory {
    static final SocketFactory FACTORY = new TunedSockets();

    private TunedSockets() {}

    @Override
    public Socket createSocket() throws IOException {
        Socket socket = new Socket() {
            /** OkHttp reads and writes 8 KiB at a time, and that many system calls slow a large transfer. */
            @Override
            public InputStream getInputStream() throws IOException {
                return new BufferedInputStream(super.getInputStream(), Body.STEP_BYTES);
            }

            @Override
            public OutputStream getOutputStream() throws IOException {
                return new BufferedOutputStream(super.getOutputStream(), Body.STEP_BYTES);
            }
        };
        // Otherwise the end of a request that takes several writes waits 40 ms for an acknowledgement.
        socket.setTcpNoDelay(true);
        // Otherwise closing a TLS socket waits for the very write that has timed out.
        socket.setSoLinger(true, 1);
        return socket;
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw new UnsupportedOperationException("OkHttp connects its sockets itself");
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw new UnsupportedOperationException("OkHttp connects its sockets itself");
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException("OkHttp connects its sockets itself");
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException("OkHttp connects its sockets itself");
    }
}
