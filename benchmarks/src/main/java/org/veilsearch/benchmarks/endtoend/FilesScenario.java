package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Document;

/** Adding mails and small office files as whole commands, in turns with another build if one is named. */
final class FilesScenario {
    private static final int MAILS = Scale.of(10_000);
    private static final int OFFICE_FILES = Scale.of(500);
    private static final int LINES_PER_FILE = 40;
    private static final int TURNS = 3;

    private FilesScenario() {}

    static void run(Mails mails) throws IOException {
        String launcher = System.getenv("VEILSEARCH_BENCHMARK_PEER");
        try (Deployment ours = new Deployment("1g");
                Deployment peer = launcher == null ? null : new Deployment("1g", launcher)) {
            compare("mails", mails.first(MAILS), ours, peer);
            compare("office-files", writeOfficeFiles(mails), ours, peer);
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

    /** Word documents and workbooks in turn, each with the first lines of a mail. */
    private static Path writeOfficeFiles(Mails mails) throws IOException {
        Path folder = Files.createDirectory(mails.first(MAILS).resolveSibling("office"));
        Iterator<Document> texts = Mails.read(mails.first(MAILS)).iterator();
        for (int i = 0; i < OFFICE_FILES; i++) {
            List<String> lines =
                    texts.next().text().lines().limit(LINES_PER_FILE).toList();
            try (OutputStream out = Files.newOutputStream(folder.resolve(i + (i % 2 == 0 ? ".docx" : ".xlsx")))) {
                if (i % 2 == 0) {
                    writeWord(lines, out);
                } else {
                    writeWorkbook(lines, out);
                }
            }
        }
        return folder;
    }

    private static void writeWord(List<String> lines, OutputStream out) throws IOException {
        try (XWPFDocument document = new XWPFDocument()) {
            lines.forEach(line -> document.createParagraph().createRun().setText(line));
            document.write(out);
        }
    }

    private static void writeWorkbook(List<String> lines, OutputStream out) throws IOException {
        try (XSSFWorkbook workbook = new XSSFWorkbook()) {
            XSSFSheet sheet = workbook.createSheet();
            for (int row = 0; row < lines.size(); row++) {
                sheet.createRow(row).createCell(0).setCellValue(lines.get(row));
                sheet.getRow(row).createCell(1).setCellValue(row * 12.5);
            }
            workbook.write(out);
        }
    }
}
