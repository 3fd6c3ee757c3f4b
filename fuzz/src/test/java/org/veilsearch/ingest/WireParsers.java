package org.veilsearch.ingest;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.Uncheck;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.fuzz.Parser;

/**
 * What a parser process answers. It has read a stranger's file, so its answer may be anything. An {@link IOException}
 * costs one document its text, and any other failure would end the whole add.
 */
public final class WireParsers {
    private WireParsers() {}

    public static List<Parser> all() {
        Reading reading = new Reading(
                "Budget", "Gas", Instant.ofEpochSecond(1), List.of(Map.entry("to", "bo@example.org")), "it is damaged");
        byte[] mail = written(out -> {
            Reading.writeText(out, "box#1", "From ann@example.org Tue May  1 10:00:00 2001", "Subject: Gas\n\nOil");
        });
        return List.of(
                Parser.of("done", WireParsers::readResult, written(reading::write)),
                Parser.of("hand", WireParsers::readMail, mail));
    }

    static byte[] written(IOConsumer<DataOutputStream> writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Uncheck.accept(writer, new DataOutputStream(bytes));
        return bytes.toByteArray();
    }

    static DataInputStream streamOf(byte[] bytes) {
        return new DataInputStream(new ByteArrayInputStream(bytes));
    }

    private static void readResult(byte[] answer) {
        Reading reading = read(answer, Reading::read);
        reading.describe("memo", Instant.EPOCH).build();
        Parser.check(read(written(reading::write), Reading::read).equals(reading), "a reading changes on its way");
    }

    private static void readMail(byte[] answer) {
        Mail mail = read(answer, in -> Mail.receive("box.zip", in));
        MailDates.ofSeparator(mail.separator());
        Uncheck.run(() -> {
            try (InputStream in = mail.original().open()) {
                Parser.check(in.readAllBytes().length < answer.length, "a mail is longer than its answer");
            }
        });
    }

    private static <T> T read(byte[] answer, IOFunction<DataInputStream, T> reader) {
        try {
            return reader.apply(streamOf(answer));
        } catch (IOException parserIsGone) {
            throw new DamagedDataException("The parser's answer is refused");
        }
    }
}
