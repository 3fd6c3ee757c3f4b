package org.veilsearch.service.internal.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.service.internal.settings.DataFolder;
import org.veilsearch.service.internal.settings.Settings;

/**
 * The audit log's files, in a folder of bounded size. A line that cannot be written is dropped, and the next starts a
 * new file.
 *
 * <p>Logback's rolling policies read the whole path as a pattern, in which a percent sign cannot be escaped. They fail
 * in a data folder such as {@code 100% (odd)}, which must work.
 */
@Component
final class AuditFiles implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AuditFiles.class);
    private static final DateTimeFormatter NAME = DateTimeFormatter.ofPattern(
                    "uuuuMMdd'T'HHmmss.SSS'Z.jsonl'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final int FILES = 16;
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(10);

    private final Path folder;
    private final long limit;
    private @Nullable OutputStream file;
    private long written;
    private Instant pausedUntil = Instant.MIN;

    AuditFiles(Settings settings, DataFolder data) {
        this.folder = data.path().resolve("audit");
        this.limit = settings.auditLogSize().toBytes();
    }

    synchronized void append(Instant now, String line) {
        if (limit == 0 || now.isBefore(pausedUntil)) {
            return;
        }
        try {
            if (file == null || written >= limit / FILES) {
                close();
                deleteOldest();
                file = Files.newOutputStream(
                        folder.resolve(NAME.format(now)), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                written = 0;
            }
            byte[] bytes = (line + "\n").getBytes(UTF_8);
            file.write(bytes);
            written += bytes.length;
        } catch (IOException e) {
            LOG.error("The audit log cannot be written, and pauses: {}", DurableFiles.reason(e));
            written = limit;
            pausedUntil = now.plus(PAUSE_AFTER_FAILURE);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        OutputStream open = file;
        file = null;
        if (open != null) {
            open.close();
        }
    }

    /** Leaves room for the file that is about to start. */
    private void deleteOldest() throws IOException {
        long total = limit / FILES;
        try (Stream<Path> files = Files.list(DurableFiles.createPrivateFolder(folder))) {
            for (Path each : files.filter(path -> path.toString().endsWith("Z.jsonl"))
                    .sorted(Comparator.reverseOrder())
                    .toList()) {
                total += Files.size(each);
                if (total > limit) {
                    Files.delete(each);
                }
            }
        }
    }
}
