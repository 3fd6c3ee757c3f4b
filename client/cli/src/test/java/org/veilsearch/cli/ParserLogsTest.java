package org.veilsearch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;
import org.veilsearch.ingest.Ingest;

/** An application that reads files, and logs everything, logs nothing of them. */
class ParserLogsTest {
    /** PDFBox reports the names of the font and of the operator, neither of which it knows. */
    private static final String PDF = """
            %PDF-1.4
            1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
            2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
            3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Contents 4 0 R
            /Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Zanzibar>>>>>>>> endobj
            4 0 obj <</Length 45>> stream
            BT /F1 12 Tf 20 100 Td (gas) Tj ET Zanzibar
            endstream endobj
            trailer <</Root 1 0 R>>
            %%EOF
            """;

    private static final String MAIL = """
            From: <<Zanzibar
            Date: Zanzibar
            Subject: =?Zanzibar?Q?=ZZ?=
            Content-Type: text/plain; charset=Zanzibar
            Content-Transfer-Encoding: quoted-printable

            gas =Zanzibar
            """;

    @Test
    void whatParsersSayOfADocumentDoesNotReachTheLog(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.pdf"), PDF);
        Files.writeString(folder.resolve("b.eml"), MAIL);
        LoggerContext logs = (LoggerContext) LoggerFactory.getILoggerFactory();
        ListAppender<ILoggingEvent> heard = new ListAppender<>();
        heard.start();
        List<Logger> parsers = Stream.of("pdfbox", "fontbox", "poi", "tika", "james")
                .map(name -> logs.getLogger("org.apache." + name))
                .toList();
        for (Logger parser : parsers) {
            parser.setLevel(Level.DEBUG);
            parser.setAdditive(false);
            parser.addAppender(heard);
        }

        try {
            assertThat(Ingest.of(List.of(folder), (name, reason) -> {}))
                    .hasSize(2)
                    .allMatch(document -> document.text().contains("gas"));
        } finally {
            for (Logger parser : parsers) {
                parser.setLevel(null);
                parser.setAdditive(true);
                parser.detachAppender(heard);
            }
        }

        assertThat(heard.list)
                .extracting(ILoggingEvent::getFormattedMessage)
                .noneMatch(line -> line.contains("Zanzibar"));
    }
}
