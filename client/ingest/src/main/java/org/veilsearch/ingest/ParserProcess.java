package org.veilsearch.ingest;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;

/** A child JVM that runs {@link ParserMain}, and the pool of those that are idle. */
final class ParserProcess {
    private static final int IDLE_SECONDS = 60;

    /** A parser at work gives a sign of life each second, and keeps its own time limit. This is for a frozen one. */
    private static final int SILENCE_SECONDS = 30;

    /** The parsers get no passphrase, no token and no options that were meant for this JVM. */
    private static final String INHERITED_VARIABLES =
            "(?i)PATH|HOME|LANG|LC_.*|LD_LIBRARY_PATH|TESSDATA_PREFIX|FONTCONFIG_.*|SystemRoot|windir";

    private static final List<String> OPTIONS = List.of(
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            // Neither a crash report nor a log may quote a document, and standard output carries the answers.
            "-XX:+SuppressFatalErrorMessage",
            "-XX:-CreateCoredumpOnCrash",
            "-XX:+DisplayVMOutputToStderr",
            "-Xlog:disable",
            "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider",
            "-Dlog4j.provider=org.apache.logging.log4j.simple.internal.SimpleProvider",
            "-Dorg.apache.commons.logging.LogFactory=org.apache.commons.logging.impl.LogFactoryImpl",
            "-Dorg.apache.commons.logging.Log=org.apache.commons.logging.impl.NoOpLog",
            "-Djava.awt.headless=true",
            // A file must give the same words on every device.
            "-Dfile.encoding=ISO-8859-1",
            "-Duser.language=en",
            "-Duser.country=US",
            "-Duser.timezone=UTC");

    private static final Deque<ParserProcess> IDLE = new ConcurrentLinkedDeque<>();
    private static final ScheduledThreadPoolExecutor TIMER = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "veilsearch-parser-timer");
        thread.setDaemon(true);
        return thread;
    });

    static {
        TIMER.setRemoveOnCancelPolicy(true);
    }

    final DataOutputStream orders;
    final DataInputStream answers;
    private final Process process;
    private final int megabytes;
    private volatile @Nullable Future<?> alarm;

    private ParserProcess(int megabytes) throws IOException, URISyntaxException {
        this.megabytes = megabytes;
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder = new ProcessBuilder(java).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.command().addAll(OPTIONS);
        // No folder can be below a file, so a library that wants a temporary copy of plaintext fails.
        builder.command().add("-Djava.io.tmpdir=" + Path.of(System.getProperty("java.home"), "lib", "modules", "none"));
        builder.command().add("-Duser.home=" + System.getProperty("user.home"));
        builder.command().add("-Xmx" + megabytes + "m");
        builder.environment().keySet().removeIf(name -> !name.matches(INHERITED_VARIABLES));
        addMainClass(builder);
        process = builder.start();
        orders = new DataOutputStream(process.getOutputStream());
        answers = new DataInputStream(process.getInputStream());
    }

    /** An idle parser, or else a new one. */
    static ParserProcess take() {
        int megabytes = Limits.parserMegabytes();
        for (ParserProcess idle = IDLE.poll(); idle != null; idle = IDLE.poll()) {
            if (idle.process.isAlive() && idle.megabytes == megabytes) {
                idle.stopWaiting();
                return idle;
            }
            idle.kill();
        }
        try {
            ParserProcess started = new ParserProcess(megabytes);
            started.expectAnswer();
            if (started.answers.read() != ParserMain.ALIVE) {
                started.kill();
                throw new IOException("it ended at once");
            }
            return started;
        } catch (IOException | URISyntaxException e) {
            throw new VeilsearchException(
                    "Cannot start the Java process that reads files (" + e.getMessage() + "). Check that "
                            + System.getProperty("java.home") + " has bin/java, that this program may start others,"
                            + " and that VEILSEARCH_PARSER_MEGABYTES, if set, is at least 64",
                    e);
        }
    }

    private static void addMainClass(ProcessBuilder builder) throws URISyntaxException {
        List<String> classPath = new ArrayList<>();
        ClassLoader own = ParserMain.class.getClassLoader();
        boolean isInBootJar = own.getClass().getName().startsWith("org.springframework.boot.loader.");
        // Containers and build tools load an application with loaders of their own.
        for (ClassLoader loader = own; !isInBootJar && loader != null; loader = loader.getParent()) {
            for (URL url : loader instanceof URLClassLoader listed ? listed.getURLs() : new URL[0]) {
                if (url.getProtocol().equals("file")) {
                    classPath.add(Path.of(url.toURI()).toString());
                }
            }
        }
        classPath.addAll(List.of(System.getProperty("java.class.path", ""), System.getProperty("jdk.module.path", "")));
        // An empty entry would stand for the current folder.
        classPath.removeIf(String::isEmpty);
        builder.environment().put("CLASSPATH", String.join(File.pathSeparator, classPath));
        if (isInBootJar) {
            builder.command().add("-Dloader.main=" + ParserMain.class.getName());
            builder.command().add(own.getClass().getPackageName() + ".PropertiesLauncher");
        } else {
            builder.command().add(ParserMain.class.getName());
        }
    }

    /** Kills the parser if it stays silent, which ends any wait on its pipes. */
    void expectAnswer() {
        stopWaiting();
        alarm = TIMER.schedule(this::kill, SILENCE_SECONDS, TimeUnit.SECONDS);
    }

    void stopWaiting() {
        Future<?> pending = alarm;
        if (pending != null) {
            pending.cancel(false);
        }
    }

    void giveBack() {
        stopWaiting();
        alarm = TIMER.schedule(
                () -> {
                    if (IDLE.remove(this)) {
                        kill();
                    }
                },
                IDLE_SECONDS,
                TimeUnit.SECONDS);
        IDLE.push(this);
    }

    void kill() {
        stopWaiting();
        // The id of a process that has ended may be another's by now.
        if (process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
        }
        process.destroyForcibly();
    }
}
