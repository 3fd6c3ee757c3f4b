package org.veilsearch.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.poifs.filesystem.DirectoryEntry;
import org.apache.poi.poifs.filesystem.DocumentEntry;
import org.apache.poi.poifs.filesystem.DocumentInputStream;
import org.apache.poi.poifs.filesystem.Entry;

/** The newer Office files that an OLE file holds as objects. Tika copies a large one to a temporary file to tell its type. */
final class OlePackages {
    private OlePackages() {}

    /** Hides them from Tika, at any depth, by new names that POI keeps in memory alone. */
    static List<DocumentEntry> take(DirectoryEntry folder) throws IOException {
        List<DocumentEntry> packages = new ArrayList<>();
        for (Entry entry : folder) {
            if (entry instanceof DirectoryEntry object) {
                if (object.hasEntryCaseInsensitive("Package")
                        && object.getEntryCaseInsensitive("Package") instanceof DocumentEntry content) {
                    if (!content.renameTo("Hidden package")) {
                        throw new IOException("an object has two contents");
                    }
                    packages.add(content);
                }
                packages.addAll(take(object));
            }
        }
        return packages;
    }

    static void read(List<DocumentEntry> packages, Extraction out) throws IOException {
        for (DocumentEntry content : packages) {
            String name = content.getParent().getName();
            try (InputStream in = new DocumentInputStream(content)) {
                Content part = Content.named(name, in);
                if (Formats.isReadable(part)) {
                    out.inPart(name, () -> Formats.read(part, out));
                }
            }
        }
    }
}
