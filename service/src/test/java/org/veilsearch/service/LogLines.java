package org.veilsearch.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** Collects what a service in this process logs, which goes to standard output. */
final class LogLines implements AutoCloseable {
    private final PrintStream outer = System.out;
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();

    LogLines() {
        System.setOut(new PrintStream(written, true, UTF_8));
    }

    String text() {
        return written.toString(UTF_8);
    }

    @Override
    public void close() {
        System.setOut(outer);
    }
}
