package org.veilsearch.ingest;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/** The parser process. It reads one original after another, which {@link Parse} sends through the standard streams. */
final class ParserMain {
    /** The answers. After {@code LAST}, which brings a reading as {@code DONE} does, the process ends. */
    static final int ALIVE = 1, MORE = 2, MAIL = 3, DONE = 4, LAST = 5;

    private static final int NANOS_PER_BYTE = 1000;
    private static final DataInputStream ORDERS = new DataInputStream(System.in);
    private static final DataOutputStream ANSWERS =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16));
    private static volatile @Nullable ParserMain current;

    private final String name;
    private final String mediaType;
    private final String file;
    final String ocrLanguages;
    private final int seconds;
    final boolean handsOutMail;
    private final Extraction out = new Extraction(this);
    private volatile long deadline;
    private long ocrNanos;

    /** Takes the order to read one original. */
    ParserMain(DataInputStream order) throws IOException {
        name = Reading.readText(order);
        mediaType = Reading.readText(order);
        file = Reading.readText(order);
        ocrLanguages = Reading.readText(order);
        seconds = order.readInt();
        handsOutMail = order.readBoolean();
        deadline = System.nanoTime() + SECONDS.toNanos(seconds) + NANOS_PER_BYTE * new File(file).length();
    }

    /** Ends when its orders do, as when the parent dies. */
    public static void main(String[] none) throws IOException {
        System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
        try {
            answer(ALIVE, () -> {});
            new Thread(ParserMain::watch).start();
            while (true) {
                new ParserMain(ORDERS).run();
            }
        } finally {
            halt();
        }
    }

    private void run() throws IOException {
        current = this;
        Formats.read(new Content(name, mediaType, null, new Source(), file.isEmpty() ? null : Path.of(file)), out);
        synchronized (ANSWERS) {
            current = null;
            // After running out of memory, the libraries' classes and caches may be half made.
            answer(out.ranOutOfMemory() ? LAST : DONE, () -> out.result().write(ANSWERS));
        }
    }

    private static void watch() {
        try {
            while (true) {
                Thread.sleep(500);
                try {
                    check();
                } catch (OutOfMemoryError parserIsAboutToFail) {
                    // The next round has room again.
                }
            }
        } catch (IOException | InterruptedException parentIsGone) {
            halt();
        }
    }

    private static void check() throws IOException {
        synchronized (ANSWERS) {
            ParserMain job = current;
            if (job != null && System.nanoTime() - job.deadline > 0) {
                Reading part = job.out.resultCutShort(
                        "it takes more than " + job.seconds + " seconds to read, and the rest is not searchable");
                answer(LAST, () -> part.write(ANSWERS));
            } else if (job != null) {
                answer(ALIVE, () -> {});
            }
        }
    }

    /** Sends a mail to become a document of its own. The container gets its time anew. */
    void handOut(String place, String separator, byte[] mail) throws IOException {
        synchronized (ANSWERS) {
            answer(MAIL, () -> {
                Reading.writeText(ANSWERS, place, separator);
                ANSWERS.writeInt(mail.length);
                ANSWERS.write(mail);
            });
            deadline = System.nanoTime() + SECONDS.toNanos(seconds);
        }
        out.forgetUnpacked();
    }

    /** Runs the OCR of one page, whose time counts against a limit of its own. False if that is used up. */
    boolean ocr(IORunnable page) throws IOException {
        if (ocrNanos > SECONDS.toNanos(Limits.OCR_SECONDS)) {
            return false;
        }
        long start = System.nanoTime();
        long left = deadline - start;
        deadline = start + SECONDS.toNanos(seconds);
        try {
            page.run();
        } finally {
            ocrNanos += System.nanoTime() - start;
            deadline = System.nanoTime() + left;
        }
        return true;
    }

    private static void answer(int kind, IORunnable body) throws IOException {
        synchronized (ANSWERS) {
            boolean goesOn = false;
            try {
                ANSWERS.write(kind);
                body.run();
                ANSWERS.flush();
                goesOn = kind != LAST;
            } finally {
                // Nothing may follow half an answer.
                if (!goesOn) {
                    halt();
                }
            }
        }
    }

    private static void halt() {
        try {
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    /** The original, fetched from the parent as it is needed. The wait for it does not count. */
    private final class Source extends InputStream {
        private ByteArrayInputStream chunk = new ByteArrayInputStream(new byte[0]);

        @Override
        public int read() throws IOException {
            return filled().read();
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            return filled().read(target, offset, length);
        }

        private InputStream filled() throws IOException {
            if (chunk.available() == 0) {
                synchronized (ANSWERS) {
                    long left = deadline - System.nanoTime();
                    answer(MORE, () -> {
                        ANSWERS.flush();
                        chunk = new ByteArrayInputStream(IOUtils.toByteArray(ORDERS, ORDERS.readInt()));
                    });
                    deadline =
                            System.nanoTime() + left + (file.isEmpty() ? (long) NANOS_PER_BYTE * chunk.available() : 0);
                }
            }
            return chunk;
        }
    }
}
