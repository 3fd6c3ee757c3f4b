package org.veilsearch.sdk.internal.document;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.attribute.FileTime;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.DocumentInfo;

/**
 * Writes originals into a ZIP archive, under the names that {@link Exporter} would give them. An archive that is not
 * finished lacks its directory, so it cannot pass for a whole one.
 */
public final class ZipExport {
    private final ZipOutputStream zip;
    private final DocumentReader reader;
    private final ExportManifest manifest = new ExportManifest();

    /** Whether each path that is taken is a folder. The paths are folded, as some file systems fold them. */
    private final Map<String, Boolean> taken = new HashMap<>(Map.of(ExportManifest.FILE_NAME, false));

    public ZipExport(OutputStream target, DocumentReader reader) {
        this.zip = new ZipOutputStream(new BufferedOutputStream(target));
        this.reader = reader;
        zip.setLevel(Deflater.BEST_SPEED);
    }

    public void write(OpenDocument document, DocumentInfo info) {
        ZipEntry entry = new ZipEntry(freePath(info)).setLastModifiedTime(FileTime.from(info.date()));
        MessageDigest hash = Primitives.sha256();
        try {
            zip.putNextEntry(entry);
            reader.copyOriginal(document, new DigestOutputStream(zip, hash));
        } catch (IOException e) {
            throw Exporter.failed(e);
        }
        manifest.add(info, new Exporter.Written(entry.getName(), HexFormat.of().formatHex(hash.digest())));
    }

    public void finish() {
        try {
            zip.putNextEntry(new ZipEntry(ExportManifest.FILE_NAME));
            manifest.writeTo(zip);
            zip.finish();
            zip.flush();
        } catch (IOException e) {
            throw Exporter.failed(e);
        }
    }

    /** The archive may be unpacked on Windows, where a colon names a drive or a hidden stream. */
    private String freePath(DocumentInfo info) {
        List<String> parts = Exporter.safeParts(info.fileName().replaceAll("[:\\p{Cs}]", "_"));
        String folder = "";
        for (String part : parts.subList(0, parts.size() - 1)) {
            folder = take(folder, part, info.id(), true) + "/";
        }
        return take(folder, parts.get(parts.size() - 1), info.id(), false);
    }

    private String take(String parent, String name, String id, boolean isFolder) {
        for (int attempt = 0; ; attempt++) {
            String path = parent + Exporter.variant(name, id, attempt);
            Boolean wasFolder = taken.putIfAbsent(
                    Normalizer.normalize(path, Normalizer.Form.NFC).toLowerCase(Locale.ROOT), isFolder);
            if (wasFolder == null || (wasFolder && isFolder)) {
                return path;
            }
        }
    }
}
