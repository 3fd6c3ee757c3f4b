package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Document;

/** Adding mails and small office files through the launcher, in turns with another build if one is named. */
final class FilesScenario {
    private static final int MAILS = Scale.of(10_000);
    private static final int OFFICE_FILES = Scale.of(500);
    private static final int LINES_PER_FILE = 40;
    private static final int TURNS = 3;

    private static final String TYPES = """
            <Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
            <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
            <Override PartName="/word/document.xml"
             ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/>
            </Types>""";
    private static final String RELATIONSHIPS = """
            <Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
            <Relationship Id="rId1" Target="word/document.xml"
             Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>
            </Relationships>""";
    private static final String BODY = """
            <w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
            <w:body>%s</w:body></w:document>""";

    private FilesScenario() {}

    static void run(Mails mails) throws IOException {
        String launcher = System.getenv("VEILSEARCH_BENCHMARK_PEER");
        try (Deployment ours = new Deployment("1g", "./veilsearch");
                Deployment peer = launcher == null ? null : new Deployment("1g", launcher)) {
            compare("office-files", writeOfficeFiles(mails), ours, peer);
            compare("mails", mails.first(MAILS), ours, peer);
        }
    }

    private static void compare(String what, Path path, Deployment ours, @Nullable Deployment peer) throws IOException {
        Figures own = new Figures();
        Figures others = new Figures();
        for (int turn = 0; turn < TURNS; turn++) {
            own.add(add(ours, what + turn, path));
            if (peer != null) {
                others.add(add(peer, what + turn, path));
            }
        }
        own.printSeconds("add the " + what);
        if (peer != null) {
            others.printSeconds("  the other build");
            Figures.print("  this one against it", "%.2f times as long", own.median() / others.median());
        }
    }

    private static double add(Deployment deployment, String name, Path path) throws IOException {
        deployment.command("1g", "create", name);
        double seconds = deployment.command("1g", "add", name, path);
        if (deployment.lastOutput().contains("warning")) {
            throw new IllegalStateException("Not everything was read: " + deployment.lastOutput());
        }
        return seconds;
    }

    /** Word documents, each with the first lines of a mail. */
    private static Path writeOfficeFiles(Mails mails) throws IOException {
        Path folder = Files.createDirectory(mails.first(MAILS).resolveSibling("office"));
        Iterator<Document> texts = Mails.read(mails.first(MAILS)).iterator();
        for (int i = 0; i < OFFICE_FILES; i++) {
            String paragraphs = texts.next()
                    .text()
                    .lines()
                    .limit(LINES_PER_FILE)
                    .map(line -> "<w:p><w:r><w:t>" + line.replaceAll("[<&>\\p{Cc}]", " ") + "</w:t></w:r></w:p>")
                    .collect(Collectors.joining());
            try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(i + ".docx")))) {
                put(zip, "[Content_Types].xml", TYPES);
                put(zip, "_rels/.rels", RELATIONSHIPS);
                put(zip, "word/document.xml", BODY.formatted(paragraphs));
            }
        }
        return folder;
    }

    private static void put(ZipOutputStream zip, String name, String xml) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(xml.getBytes(StandardCharsets.UTF_8));
    }
}
