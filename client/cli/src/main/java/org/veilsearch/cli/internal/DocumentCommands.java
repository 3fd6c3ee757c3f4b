package org.veilsearch.cli.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.sdk.StoredDocument;
import org.veilsearch.sdk.internal.HitJson;
import org.veilsearch.sdk.internal.querytree.FieldNames;
import org.veilsearch.sdk.internal.text.FieldValue;
import org.veilsearch.sdk.internal.text.Fields;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that show and change what describes one document. */
final class DocumentCommands {
    private DocumentCommands() {}

    @Command(name = "show", description = "Print a document's fields and text.")
    @SuppressWarnings("NullAway.Init")
    static final class Show extends CollectionCommand {
        @Parameters(index = "1", paramLabel = "DOC", description = "Its id or name.")
        String document;

        @Option(names = "--json", description = "Print one line of JSON.")
        boolean json;

        @Override
        void run() {
            DocumentCollection collection = open();
            StoredDocument stored = collection.read(collection.find(document).id());
            if (json) {
                terminal().printJson(HitJson.of(stored));
                return;
            }
            DocumentInfo info = stored.info();
            printLine("Id", info.id());
            printLine("Name", info.name());
            printLine("Title", info.title());
            printLine("Date", info.date().toString());
            printLine("Size", Terminal.count(info.size(), "byte"));
            printLine("Version", String.valueOf(info.version()));
            printLine("Source", info.source().orElse(""));
            printLine("Sent by", info.invitation().orElse(""));
            printLine("Text problem", info.textProblem().orElse(""));
            info.fields().forEach((field, values) -> values.forEach(value -> printLine(field, value)));
            print("");
            stored.text().lines().map(Terminal::safe).forEach(this::print);
        }

        private void printLine(String label, String value) {
            if (!value.isEmpty()) {
                print(Terminal.safe(label + ": " + value));
            }
        }
    }

    @Command(name = "set", description = "Change a document's fields, title or date. Its id and its original stay.")
    @SuppressWarnings("NullAway.Init")
    static final class Change extends CollectionCommand {
        @Parameters(index = "1", paramLabel = "DOC", description = "Its id or name.")
        String document;

        @Parameters(
                index = "2..*",
                paramLabel = "K=V",
                description = "A field's new value; repeat K for several. title=T sets the title.")
        List<String> fields = new ArrayList<>();

        @Option(names = "--unset", paramLabel = "K", description = "Take this field away.")
        List<String> unset = new ArrayList<>();

        @Option(
                names = "--date",
                paramLabel = "DATE",
                description = "Its own date, such as 2024-01-31 or 2024-01-31T09:00:00Z.")
        @Nullable
        String date;

        @Option(
                names = "--if-version",
                paramLabel = "N",
                description = "Change nothing unless it still has this version.")
        @Nullable
        Long version;

        @Override
        void run() {
            if (fields.isEmpty() && unset.isEmpty() && date == null) {
                throw wrongUsage("Say what to change, as in status=closed or --unset draft");
            }
            DocumentUpdate update = FieldArguments.checked(this, this::update);
            DocumentCollection collection = open();
            DocumentInfo updated = collection.update(collection.find(document).id(), update);
            print(Terminal.safe(updated.name()) + " has version " + updated.version());
        }

        private DocumentUpdate update() {
            DocumentUpdate update = DocumentUpdate.none();
            for (String field : unset) {
                update = isTitle(field) ? update.withTitle("") : update.withoutField(field);
            }
            for (Map.Entry<String, List<String>> field :
                    FieldArguments.read(this, fields).entrySet()) {
                update = isTitle(field.getKey())
                        ? update.withTitle(String.join(" ", field.getValue()))
                        : update.withField(field.getKey(), field.getValue());
            }
            if (date != null) {
                update = update.withDate(FieldValue.dateStart(date)
                        .orElseThrow(() -> wrongUsage("'" + date + "' is no date; write one such as 2024-01-31")));
            }
            return version == null ? update : update.withExpectedVersion(version);
        }

        private static boolean isTitle(String field) {
            return Fields.named(field.toLowerCase(Locale.ROOT)).equals(Fields.SUBJECT);
        }
    }

    @Command(name = "values", description = "List the commonest values of a field.")
    @SuppressWarnings("NullAway.Init")
    static final class Values extends CollectionCommand {
        @Parameters(index = "1", paramLabel = "FIELD")
        String field;

        @Parameters(index = "2", arity = "0..1", paramLabel = "START", description = "Only those that start so.")
        String start = "";

        @Option(names = "--limit", paramLabel = "N", description = "How many (10).")
        int limit = 10;

        @Override
        void run() {
            if (limit < 1) {
                throw wrongUsage("--limit is 1 or more");
            }
            String checked = FieldArguments.checked(this, () -> FieldNames.requireOwn(field));
            open().completeValue(checked, start, limit).forEach(value -> print(Terminal.safe(value)));
        }
    }
}
