package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Paths as text. The JVM garbles a name that is not in the locale's charset, which would make two files one. */
final class FileNames {
    private static final char UNDECODABLE = '\uFFFD';

    private FileNames() {}

    /** The path's last elements, joined by slashes. */
    static String tail(Path path, int elements) {
        int count = path.getNameCount();
        String tail = path.subpath(count - elements, count).toString();
        if (tail.indexOf(UNDECODABLE) < 0) {
            return tail.replace(path.getFileSystem().getSeparator(), "/");
        }
        List<String> all = List.of(Charsets.decode(bytesOf(path), null).split("/"));
        return String.join("/", all.subList(all.size() - elements, all.size()));
    }

    static boolean isGarbled(Path path) {
        return path.toString().indexOf(UNDECODABLE) >= 0;
    }

    /** Text that differs for any two absolute paths. */
    static String source(Path absolute) {
        if (!isGarbled(absolute)) {
            return absolute.toString();
        }
        String asUtf8 = new String(bytesOf(absolute), UTF_8);
        return asUtf8.indexOf(UNDECODABLE) < 0 ? asUtf8 : absolute.toUri().toString();
    }

    /** Whether a document's source lies in the folder. The source of a file whose name is not text is a URI. */
    static boolean isBelow(String source, Path folder) {
        return isBelow(source, source(folder), folder.getFileSystem().getSeparator())
                || (source.startsWith("file:") && isBelow(source, folder.toUri().toString(), "/"));
    }

    private static boolean isBelow(String source, String folder, String separator) {
        return source.startsWith(folder.endsWith(separator) ? folder : folder + separator);
    }

    /** In lower case and without the dot; empty if there is none. */
    static String extension(String name) {
        int dot = name.lastIndexOf('.');
        return dot <= name.lastIndexOf('/') ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    static String withoutPackingSuffix(String name) {
        return name.replaceFirst("(?i)\\.(gz|bz2|xz)$", "");
    }

    // Only a path's URI shows its bytes.
    private static byte[] bytesOf(Path path) {
        String escaped = path.toUri().getRawPath().replace("+", "%2B");
        return URLDecoder.decode(escaped, ISO_8859_1).getBytes(ISO_8859_1);
    }
}
