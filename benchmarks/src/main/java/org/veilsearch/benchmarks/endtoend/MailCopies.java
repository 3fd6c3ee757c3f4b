package org.veilsearch.benchmarks.endtoend;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.SplittableRandom;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.FieldUse;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.SequenceWriter;
import tools.jackson.databind.json.JsonMapper;

/**
 * A corpus over and over, up to a count, without originals. In each copy after the first, a seeded tenth of the
 * vocabulary has an ending of that copy's own. The parsed mails stream from a file, so that they take none of the heap.
 */
record MailCopies(Path parsed, int count) implements Iterable<Document> {
    /** Every copy's name has this word. */
    static final String MARKER = "copymarker";

    private static final int VARIED_ONE_IN = 10;

    static MailCopies parse(Path mailbox, Path parsed, int count) {
        try (SequenceWriter out = JsonMapper.shared().writer().writeValues(parsed.toFile())) {
            for (Document mail : Mails.read(mailbox)) {
                out.write(new Parsed(
                        mail.name(),
                        mail.title(),
                        mail.date().getEpochSecond(),
                        mail.text(),
                        mail.fields(),
                        mail.storedFields(),
                        mail.keywords()));
            }
        }
        return new MailCopies(parsed, count);
    }

    @Override
    public Iterator<Document> iterator() {
        return new Iterator<>() {
            private MappingIterator<Parsed> mails = open();
            private int copy;
            private int given;

            @Override
            public boolean hasNext() {
                return given < count;
            }

            @Override
            public Document next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                if (!mails.hasNext()) {
                    mails = open();
                    copy++;
                }
                Document mail = mails.next().copy(copy);
                if (++given == count) {
                    mails.close();
                }
                return mail;
            }
        };
    }

    /** The iterator closes its file when it reaches the end. */
    private MappingIterator<Parsed> open() {
        return JsonMapper.shared().readerFor(Parsed.class).readValues(parsed.toFile());
    }

    /** A word is varied throughout a copy or not at all, so that its new form is as common there as it was. */
    private static String vary(String text, int copy) {
        if (copy == 0) {
            return text;
        }
        StringBuilder varied = new StringBuilder(text.length() + text.length() / 8);
        int copied = 0;
        long word = 0;
        for (int at = 0; at <= text.length(); at++) {
            char letter = at < text.length() ? Character.toLowerCase(text.charAt(at)) : ' ';
            if (letter >= 'a' && letter <= 'z') {
                word = 31 * word + letter;
            } else if (word != 0) {
                if (new SplittableRandom((word << 16) + copy).nextInt(VARIED_ONE_IN) == 0) {
                    varied.append(text, copied, at).append('q').append(Integer.toString(copy, Character.MAX_RADIX));
                    copied = at;
                }
                word = 0;
            }
        }
        return varied.append(text, copied, text.length()).toString();
    }

    /** What parsing gave for one mail. */
    record Parsed(
            String name,
            String title,
            long second,
            String text,
            Map<String, List<String>> fields,
            Map<String, List<String>> storedFields,
            List<String> keywords) {
        Document copy(int copy) {
            Document.Builder mail = Document.named(MARKER + " " + copy + "/" + name)
                    .title(vary(title, copy))
                    .date(Instant.ofEpochSecond(second))
                    .text(vary(text, copy))
                    .withoutOriginal();
            fields.forEach(
                    (field, values) -> values.forEach(value -> mail.field(field, value, FieldUse.SEARCHABLE_ONLY)));
            storedFields.forEach(
                    (field, values) -> values.forEach(value -> mail.field(field, value, FieldUse.STORED_ONLY)));
            keywords.forEach(mail::keyword);
            return mail.build();
        }
    }
}
