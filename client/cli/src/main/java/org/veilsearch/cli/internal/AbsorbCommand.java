package org.veilsearch.cli.internal;

import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Veilsearch;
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
    int run() {
        Veilsearch client = client();
        DocumentCollection target = client.open(name);
        DocumentCollection inbox = client.open(inboxName);
        if (target.scheme().isInbox() && !inbox.scheme().isInbox()) {
            throw wrongUsage("The full-text collection comes first: veilsearch absorb " + inboxName + " " + name);
        }
        AddOptions options = Adding.reporting(terminal());
        AddReport report = Progress.during(
                terminal(),
                "Absorbing",
                () -> move ? target.absorbAndRemove(inbox, options) : target.absorb(inbox, options));
        return Adding.summarise(terminal(), report, 0);
    }
}
