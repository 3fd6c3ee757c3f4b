package org.veilsearch.cli.internal;

import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.Veilsearch;
import picocli.CommandLine.Command;

@Command(
        name = "upgrade",
        description = "Move an inbox of release 1 to the latest format. It goes on where it was interrupted.")
final class UpgradeCommand extends CollectionCommand {
    @Override
    void run() {
        if (!open().access().needsUpgrade()) {
            print("'" + name + "' needs no upgrade");
            return;
        }
        confirm("This ends the invitations, grants and tokens of '" + name + "', and gives its documents new ids");
        try (Veilsearch client = connect()) {
            Report report = Progress.counting(terminal(), "Upgrading", listener -> client.upgrade(name, listener));
            print("Upgraded '" + name + "', with " + Terminal.count(report.documents(), "document")
                    + ". Invite its senders and share it again.");
        }
    }
}
