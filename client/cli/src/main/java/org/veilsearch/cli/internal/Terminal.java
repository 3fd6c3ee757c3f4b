package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import tools.jackson.databind.json.JsonMapper;

/** The process's surroundings. Results go to standard output, and all else to standard error. */
public final class Terminal {
    private static final Path TTY = Path.of("/dev/tty");
    private static final String CLEAR_LINE = "\r\u001b[K";

    /** The bars that share the status line, newest first. */
    final Deque<Progress> bars = new ConcurrentLinkedDeque<>();

    private final Map<String, String> environment;
    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final boolean interactive;
    private boolean statusShown;
    private volatile boolean failed;

    /** A terminal without a person at it: nothing is asked, and nothing is redrawn. */
    public Terminal(Map<String, String> environment, InputStream in, OutputStream out, OutputStream err) {
        this(environment, in, out, err, false);
    }

    Terminal(Map<String, String> environment, InputStream in, OutputStream out, OutputStream err, boolean interactive) {
        this.environment = environment;
        this.in = in;
        this.out = new BufferedOutputStream(out, 1 << 16);
        this.err = new PrintStream(err, true, UTF_8);
        this.interactive = interactive;
    }

    /** This process's terminal. It does not write through {@code System.out}, which hides a full disk. */
    public static Terminal ofProcess() {
        return new Terminal(
                System.getenv(),
                System.in,
                new FileOutputStream(FileDescriptor.out),
                System.err,
                Boolean.getBoolean("veilsearch.tty"));
    }

    /** Puts a document's or a service's text on one line, without anything that a terminal would obey. */
    static String safe(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]", " ");
    }

    /** One line of a list, made {@link #safe}. */
    static String columns(String... cells) {
        return safe(String.join("  ", cells)).stripTrailing();
    }

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** An empty variable counts as unset. */
    Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    boolean isInteractive() {
        return interactive;
    }

    boolean showsColour() {
        return interactive
                && Boolean.getBoolean("veilsearch.tty.out")
                && variable("NO_COLOR").isEmpty();
    }

    InputStream in() {
        return in;
    }

    OutputStream out() {
        return out;
    }

    PrintStream err() {
        return err;
    }

    void print(String line) {
        try {
            out.write((line + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw outputFailed(e);
        }
    }

    void printJson(Object value) {
        print(JsonMapper.shared().writeValueAsString(value));
    }

    void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw outputFailed(e);
        }
    }

    synchronized void note(String line) {
        status("");
        err.println(safe(line));
    }

    void warn(String problem) {
        note("warning: " + problem);
    }

    /** Reports a failure. The command may go on, and will end with the status of a failure. */
    void error(String problem) {
        note("error: " + problem);
        markFailed();
    }

    void markFailed() {
        failed = true;
    }

    boolean hasFailed() {
        return failed;
    }

    /** Redraws the last line. The next note takes its place. */
    synchronized void status(String line) {
        if (statusShown || !line.isEmpty()) {
            err.print(CLEAR_LINE + line);
            err.flush();
        }
        statusShown = !line.isEmpty();
    }

    /** Asks the person, even when input and output are redirected. */
    String ask(String question, boolean secret) {
        err.print(safe(question));
        err.flush();
        Thread restoreEcho = new Thread(() -> stty("echo"));
        try (BufferedReader tty = Files.newBufferedReader(TTY)) {
            if (secret) {
                Runtime.getRuntime().addShutdownHook(restoreEcho);
                stty("-echo");
            }
            return Objects.requireNonNullElse(tty.readLine(), "");
        } catch (IOException e) {
            throw new VeilsearchException(
                    "The terminal cannot be read; set VEILSEARCH_PASSPHRASE, and answer with --yes", e);
        } finally {
            if (secret && Runtime.getRuntime().removeShutdownHook(restoreEcho)) {
                stty("echo");
                err.println();
            }
        }
    }

    /** The JDK's console hides typing only while neither input nor output is redirected. */
    private static void stty(String setting) {
        try {
            Process stty = new ProcessBuilder("stty", setting)
                    .redirectInput(TTY.toFile())
                    .start();
            if (stty.onExit().join().exitValue() != 0) {
                throw new IOException("stty failed");
            }
        } catch (IOException e) {
            throw new VeilsearchException("The terminal cannot hide typing; set VEILSEARCH_PASSPHRASE", e);
        }
    }

    private static VeilsearchException outputFailed(IOException cause) {
        return new VeilsearchException(
                "The output cannot be written: " + DurableFiles.reason(cause) + "; check where it goes", cause);
    }
}
