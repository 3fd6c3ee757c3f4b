package org.veilsearch.cli.internal;

import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.DocumentCollection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "absorb",
        description = "Copy an inbox's documents into a full-text collection, so that every word finds them.")
@SuppressWarnings("NullAway.Init")
final class AbsorbCommand extends CollectionCommand {
    @Parameters(index = "1", paramLabel = "INBOX")
    String inboxName;

    @Option(names = "--move", description = "Then remove from the inbox what is safely copied.")
    boolean move;

    @Override
    void run() {
        DocumentCollection target = open();
        DocumentCollection inbox = library().open(inboxName);
        if (target.scheme().isInbox() && !inbox.scheme().isInbox()) {
            throw wrongUsage("The full-text collection comes first: veilsearch absorb " + inboxName + " " + name);
        }
        if (move) {
            confirmOnTerminal("This removes from '" + inboxName + "' all that it copies");
        }
        AddPrinter printer = new AddPrinter(terminal(), false);
        AddOptions options = printer.listeningTo(AddOptions.defaults());
        AddReport report = Progress.during(
                terminal(),
                "Absorbing",
                () -> move ? target.absorbAndRemove(inbox, options) : target.absorb(inbox, options));
        printer.summarise(report, 0);
    }
}
