package org.veilsearch.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.veilsearch.cli.internal.backup.Backup;
import org.veilsearch.cli.internal.backup.Restore;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.internal.http.AdminApi;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** An operator's commands for backups: their arguments, questions and messages. */
@SuppressWarnings("NullAway.Init")
final class BackupCommands {
    private BackupCommands() {}

    @Command(
            name = "backup",
            description =
                    "Copy all that the running service has into a folder. It needs the admin token, and no keyring.")
    static final class Take extends Subcommand {
        @Parameters(
                index = "0",
                paramLabel = "DIR",
                description = "The folder. A later backup into it fetches only what is new.")
        Path folder;

        @Option(
                names = "--keep",
                paramLabel = "N",
                description = "After a whole backup, delete all but this store's newest N in the folder.")
        int keep = Backup.KEEP_ALL;

        @Override
        void run() throws IOException {
            if (keep < 1) {
                throw wrongUsage("--keep is 1 or more");
            }
            Backup backup;
            try (Progress progress = Progress.ofBytes(terminal(), "Backing up")) {
                backup = Backup.take(admin(), folder, keep, progress);
            }
            List<String> damaged = backup.damagedBlobs();
            damaged.forEach(id -> error("The service's blob " + id
                    + " is damaged or missing; have the owners verify their collections, and keep older backups"));
            print("Backed up to " + backup.catalog()
                    + (damaged.isEmpty() ? "" : ", without " + Terminal.count(damaged.size(), "damaged blob")));
        }
    }

    @Command(
            name = "restore",
            description = "Put a backup's collections on the running service, whatever its kind of store.")
    static final class PutBack extends Subcommand {
        @Parameters(
                index = "0",
                paramLabel = "BACKUP",
                description = "The folder, for its newest backup, or one of its catalog files.")
        Path backup;

        @Option(names = "--replace", description = "Replace the collections that the service has under the same names.")
        boolean replace;

        @Option(
                names = "--keep-access",
                description = "For a move: no token, invitation or grant was ended since the backup, so suspend none.")
        boolean keepAccess;

        @Override
        void run() throws IOException {
            Restore restore = new Restore(backup);
            AdminApi service = admin();
            List<String> taken = restore.namesTakenOn(service);
            if (!taken.isEmpty() && !replace) {
                throw new VeilsearchException(
                        "The service already has '" + taken.get(0) + "'; restore to another service, or add --replace");
            } else if (!taken.isEmpty()) {
                confirm("This deletes what the service has under " + Terminal.count(taken.size(), "name")
                        + ", such as '" + taken.get(0)
                        + "': every change since the backup, or a whole collection that has taken the name since");
            }
            long damaged = restore.countDamagedBlobs();
            if (damaged > 0) {
                confirm("The backup has " + Terminal.count(damaged, "damaged or missing blob")
                        + ", and this restores them as they are");
                terminal().markFailed();
            }
            try (Progress progress = Progress.ofBytes(terminal(), "Restoring")) {
                restore.run(service, replace, keepAccess, progress);
            }
            print("Restored " + Terminal.count(restore.collectionCount(), "collection") + " from " + restore.catalog());
            service.suspended()
                    .forEach(name ->
                            note(("'%1$s' has tokens, invitations or grants that may have been ended since the backup."
                                            + " They are suspended until its owner runs `veilsearch token %1$s --resume`.")
                                    .formatted(name)));
            note("A client that has seen a later state must run once with --accept-rollback.");
        }
    }
}
