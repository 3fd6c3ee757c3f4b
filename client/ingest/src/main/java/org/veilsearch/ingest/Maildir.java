package org.veilsearch.ingest;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a Maildir from folders that happen to be called cur, new or tmp. */
final class Maildir {
    private static final List<String> MAIL_FOLDERS = List.of("cur", "new");
    private static final Pattern MAIL_NAME = Pattern.compile("\\d{9,}[._].+\\..+|.+[:;!]2,[A-Za-z]*");
    private static final Pattern BOOKKEEPING = Pattern.compile("tmp|dovecot[-.].*|courier(imap|pop3).*"
            + "|maildir(folder|size)|subscriptions|\\.(uidvalidity|mbsyncstate.*|isyncuidmap\\.db|notmuch)");

    private Maildir() {}

    /** Whether a folder has a Maildir's shape, and either holds delivered mail or is complete and empty. */
    static boolean isOne(Path folder) {
        long parts = parts(folder);
        return parts >= 2
                && (anyInMailFolders(folder, Maildir::isDelivered)
                        || (parts == 3 && !anyInMailFolders(folder, file -> true)));
    }

    /** Whether a file lies where a Maildir would keep mail. */
    static boolean isPlaceOfMail(Path file) {
        Path folder = file.getParent();
        return folder != null
                && MAIL_FOLDERS.stream().anyMatch(folder::endsWith)
                && parts(folder.resolveSibling(".")) >= 2;
    }

    static boolean isBookkeeping(Path entry) {
        return BOOKKEEPING.matcher(String.valueOf(entry.getFileName())).matches();
    }

    /** Copies often lose the empty folders, so two of the three are enough. */
    private static long parts(Path folder) {
        return Stream.of("cur", "new", "tmp")
                .filter(name -> Files.isDirectory(folder.resolve(name)))
                .count();
    }

    private static boolean anyInMailFolders(Path folder, Predicate<Path> test) {
        return MAIL_FOLDERS.stream().anyMatch(name -> {
            try (Stream<Path> files = Files.list(folder.resolve(name))) {
                return files.anyMatch(test);
            } catch (IOException | UncheckedIOException missingOrReportedByTheWalk) {
                return false;
            }
        });
    }

    private static boolean isDelivered(Path file) {
        if (!MAIL_NAME.matcher(String.valueOf(file.getFileName())).matches() || !Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return MailHeader.startsWithField(Content.headOf(new BufferedInputStream(in)));
        } catch (IOException reportedWhenItIsRead) {
            return false;
        }
    }
}
