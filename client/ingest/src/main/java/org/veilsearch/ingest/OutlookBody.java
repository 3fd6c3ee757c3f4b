package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.poi.hmef.CompressedRTF;
import org.apache.poi.poifs.filesystem.DirectoryNode;

/**
 * Keeps pictures and objects in a mail's RTF body from Tika's Outlook parser, which writes each to a temporary file and
 * has no setting against that. Its parser for RTF files holds them in memory.
 */
final class OutlookBody {
    private static final String TEXT = "1000";
    private static final String RTF = "1009";
    private static final String HTML = "1013";
    private static final Pattern PICTURE_OR_OBJECT = Pattern.compile("\\\\(pict|objdata)(?![a-zA-Z])");

    private OutlookBody() {}

    /** Hides such a body, and returns it if the caller must read it in Tika's place. The file does not change. */
    static Optional<byte[]> takeIfItEmbeds(DirectoryNode mail) throws IOException {
        List<String> bodies = streams(mail, RTF);
        // Tika prefers HTML to RTF, and RTF to text.
        if (!streams(mail, HTML).isEmpty()) {
            hide(mail, bodies);
            return Optional.empty();
        }
        for (String body : bodies) {
            byte[] rtf = decompress(mail, body);
            if (PICTURE_OR_OBJECT.matcher(new String(rtf, ISO_8859_1)).find()) {
                hide(mail, bodies);
                hide(mail, streams(mail, TEXT));
                return Optional.of(rtf);
            }
        }
        return Optional.empty();
    }

    /** A stream's name ends in the property's number and its type, in four hexadecimal digits each. */
    private static List<String> streams(DirectoryNode mail, String property) {
        return mail.getEntryNames().stream()
                .filter(name -> name.matches(".*_" + property + "[^_]{4,}"))
                .toList();
    }

    private static byte[] decompress(DirectoryNode mail, String name) throws IOException {
        try (InputStream in = mail.createDocumentInputStream(name)) {
            return in.available() == 0 ? new byte[0] : new CompressedRTF().decompress(in);
        }
    }

    /** POI passes over a stream whose name has no underscore, and renames only in memory. */
    private static void hide(DirectoryNode mail, List<String> names) throws IOException {
        for (String name : names) {
            if (!mail.getEntryCaseInsensitive(name).renameTo(name.replace('_', '-'))) {
                throw new IOException("the mail has two bodies of one kind");
            }
        }
    }
}
