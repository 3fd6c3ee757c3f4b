package org.veilsearch.sdk.internal.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.DocumentInfo;

/** Writes originals below one folder. Names may come from senders, so no name and no link leads out of it, and no name is hidden. */
public final class Exporter {
    private static final int MAX_NAME_BYTES = 200;
    private static final int MAX_DEPTH = 12;

    private final Path root;
    private final DocumentReader reader;
    private final Set<Path> written = new HashSet<>();

    public Exporter(Path folder, DocumentReader reader) {
        this.reader = reader;
        try {
            this.root = DurableFiles.createPrivateFolder(folder).toRealPath();
        } catch (IOException e) {
            throw failed(e);
        }
    }

    /** A file that already has the same bytes is left as it is, so an export can be run again. */
    public Written write(OpenDocument document, DocumentInfo info) {
        List<String> parts = safeParts(info.fileName());
        MessageDigest hash = Primitives.sha256();
        try {
            Path folder = root;
            for (String part : parts.subList(0, parts.size() - 1)) {
                folder = enter(folder, part, info.id());
            }
            try (PartFile part = new PartFile(folder)) {
                part.write(out -> reader.copyOriginal(document, new DigestOutputStream(out, hash)));
                Files.setLastModifiedTime(part.path(), FileTime.from(info.date()));
                Path file = place(part, folder, parts.get(parts.size() - 1), info.id());
                return new Written(
                        root.relativize(file).toString().replace('\\', '/'),
                        HexFormat.of().formatHex(hash.digest()));
            }
        } catch (IOException e) {
            throw failed(e);
        }
    }

    /** From now on, no document takes the manifest's name. */
    public void reserveManifest() {
        written.add(root.resolve(ExportManifest.FILE_NAME));
    }

    /** It too overwrites nothing, so a different one in the same folder gets a longer name. */
    public void writeManifest(ExportManifest manifest) {
        written.remove(root.resolve(ExportManifest.FILE_NAME));
        MessageDigest hash = Primitives.sha256();
        try (PartFile part = new PartFile(root)) {
            part.write(out -> manifest.writeTo(new DigestOutputStream(out, hash)));
            place(part, root, ExportManifest.FILE_NAME, HexFormat.of().formatHex(hash.digest()));
        } catch (IOException e) {
            throw failed(e);
        }
    }

    /** The name as folders and a file, each a plain name that this system can hold. */
    static List<String> safeParts(String name) {
        List<String> parts = new ArrayList<>();
        for (String part : name.split("/", -1)) {
            if (!part.isEmpty() && !part.equals(".")) {
                parts.add(safe(part));
            }
        }
        if (parts.size() > MAX_DEPTH) {
            List<String> deep = parts.subList(MAX_DEPTH - 1, parts.size());
            String joined = safe(String.join("_", deep));
            deep.clear();
            parts.add(joined);
        }
        return parts.isEmpty() ? List.of("_") : parts;
    }

    private static String safe(String part) {
        String plain = part.equals("..") ? "__" : part.replaceAll("[\\\\\\p{Cc}]", "_");
        try {
            if (Path.of(plain).getRoot() != null) {
                plain = plain.replace(':', '_');
            }
        } catch (InvalidPathException e) {
            plain = plain.replaceAll("[^ A-Za-z0-9#(),._-]", "_");
        }
        // The end is kept, because it has the extension.
        while (plain.getBytes(UTF_8).length > MAX_NAME_BYTES) {
            plain = plain.substring(plain.offsetByCodePoints(0, 1));
        }
        // Programs obey hidden files such as .bashrc and .git/config, and people do not see them.
        return plain.startsWith(".") ? "_" + plain : plain;
    }

    private static Path enter(Path parent, String name, String id) throws IOException {
        for (int attempt = 0; ; attempt++) {
            Path folder = parent.resolve(variant(name, id, attempt));
            if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                return folder;
            } else if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
                return DurableFiles.createPrivateFolder(folder);
            }
        }
    }

    private Path place(PartFile part, Path folder, String name, String id) throws IOException {
        for (int attempt = 0; ; attempt++) {
            Path file = folder.resolve(variant(name, id, attempt));
            if (written.contains(file)) {
                continue;
            } else if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                part.moveTo(file);
            } else if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                    || Files.mismatch(part.path(), file) >= 0) {
                continue;
            }
            written.add(file);
            return file;
        }
    }

    /** The name, then the name with the start of the document's id before its extension, then that with a number. */
    static String variant(String name, String id, int attempt) {
        if (attempt == 0) {
            return name;
        }
        int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
        return name.substring(0, dot) + " (" + id.substring(0, 8) + (attempt == 1 ? "" : "-" + attempt) + ")"
                + name.substring(dot);
    }

    /** An exported original: where it lies below the folder, and its hash. */
    public record Written(String path, String sha256) {}

    static VeilsearchException failed(IOException cause) {
        return new VeilsearchException(
                "The export cannot write: " + DurableFiles.reason(cause) + "; fix that and run it again", cause);
    }
}
