package org.veilsearch.web.internal;

import jakarta.servlet.ServletException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.apache.coyote.ActionCode;
import org.apache.tomcat.util.net.ApplicationBufferHandler;
import org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;

/**
 * Many clients hear a refusal only once they have sent their body, so Tomcat reads it to its end, on a request's thread.
 * This lets a few do so at once and hangs up on the others, or refused requests that stall would take every thread.
 */
final class RefusedBodies extends ValveBase implements WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> {
    private static final int AT_ONCE = 32;

    /** The longest body that is read only to be refused. Before a larger one, the SDK asks whether there is room. */
    private static final long MOST_BYTES = 128L << 20;

    private final Semaphore turns = new Semaphore(AT_ONCE);

    @Override
    public void customize(ConfigurableTomcatWebServerFactory factory) {
        factory.addEngineValves(this);
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        getNext().invoke(request, response);
        org.apache.coyote.Request raw = request.getCoyoteRequest();
        if (!raw.isFinished() && !skipBody(raw, response)) {
            raw.action(ActionCode.DISABLE_SWALLOW_INPUT, null);
        }
    }

    /** Reads and discards the rest of a body, and returns whether it came to the end. */
    private boolean skipBody(org.apache.coyote.Request request, Response response) {
        if (!turns.tryAcquire()) {
            return false;
        }
        try {
            response.finishResponse();
            ApplicationBufferHandler discarded = new LastRead();
            while (request.getBytesRead() <= MOST_BYTES) {
                if (request.doRead(discarded) < 0) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            return false;
        } finally {
            turns.release();
        }
    }

    /** Where Tomcat puts what it has read. Its own empty handler fails on a chunked body. */
    private static final class LastRead implements ApplicationBufferHandler {
        private ByteBuffer bytes = ByteBuffer.allocate(0);

        @Override
        public void setByteBuffer(ByteBuffer buffer) {
            bytes = buffer;
        }

        @Override
        public ByteBuffer getByteBuffer() {
            return bytes;
        }

        @Override
        public void expand(int size) {}
    }
}
