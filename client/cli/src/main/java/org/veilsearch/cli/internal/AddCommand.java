package org.veilsearch.cli.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.veilsearch.ingest.FolderSync;
import org.veilsearch.ingest.Selection;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.DocumentCollection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "add", description = "Encrypt and store files, folders and mailboxes. What is unchanged is skipped.")
final class AddCommand extends CollectionCommand {
    @Parameters(index = "1..*", arity = "1..*", paramLabel = "PATH")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--replace", description = "Replace a document of the same name, even one from another path.")
    boolean replace;

    @Option(
            names = "--field",
            paramLabel = "K=V",
            description = "Add this value to a field of each document, stored ones too.")
    List<String> fields = new ArrayList<>();

    @Option(
            names = "--sync",
            description = "Follow the folders' moved files, and turn deleted ones into earlier versions.")
    boolean sync;

    @Option(
            names = "--exclude",
            paramLabel = "GLOB",
            description = "Leave out the files and folders that match, such as '*.tmp'.")
    List<String> exclusions = new ArrayList<>();

    @Option(names = "--dry-run", description = "Say what would change, and store nothing.")
    boolean dryRun;

    @Override
    void run() {
        AddOptions options = FieldArguments.checked(this, this::options);
        Selection selection = Selection.all().withoutOwnFolder(home().folder());
        for (String glob : exclusions) {
            selection = selection.excluding(glob);
        }
        FileAdder files = new FileAdder(terminal(), dryRun ? "Reading" : "Adding", paths, selection);
        DocumentCollection collection = open();
        if (sync) {
            FolderSync folders = FolderSync.of(paths, files.files(), collection);
            folders.formerFolders()
                    .forEach(former ->
                            note("note: " + former + " is gone, and its files are here, so it counts as renamed"));
            options = options.withVanished(folders.vanished());
        }
        AddReport report = files.run(options, collection::addAll);
        if (!dryRun
                && Stream.of(AddOutcome.Status.REPLACED, AddOutcome.Status.VANISHED, AddOutcome.Status.OVERTAKEN)
                        .anyMatch(status -> report.count(status) > 0)) {
            VersionNote.print(terminal(), collection, name);
        }
    }

    private AddOptions options() {
        AddOptions options = AddOptions.defaults().withReplaceByName(replace).withDryRun(dryRun);
        for (Map.Entry<String, List<String>> field :
                FieldArguments.read(this, fields).entrySet()) {
            for (String value : field.getValue()) {
                options = options.withField(field.getKey(), value);
            }
        }
        return options;
    }
}
