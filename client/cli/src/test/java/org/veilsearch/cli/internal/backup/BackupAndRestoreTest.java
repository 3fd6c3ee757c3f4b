package org.veilsearch.cli.internal.backup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.http.AdminApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

class BackupAndRestoreTest {
    @Test
    void aLaterBackupMendsTheFolderAndRestoresWhatWasDropped(@TempDir Path folder) throws IOException {
        try (Rig rig = new Rig(folder.resolve("rig"));
                Connection connection =
                        new Connection(rig.address(), Rig.secret(Rig.ADMIN_TOKEN), ConnectionOptions.defaults())) {
            AdminApi service = new AdminApi(connection);
            Path root = folder.resolve("backup");
            DocumentCollection cases = rig.create(Scheme.COMPACT);
            cases.addAll(WithRig.files(2, "gas"));
            Backup first = Backup.take(service, root, Backup.KEEP_ALL, ProgressListener.NONE);
            Files.writeString(Rig.files(root.resolve("blobs")).iterator().next(), "damage");
            assertThat(new Restore(root).countDamagedBlobs()).isOne();

            Backup second = Backup.take(service, root, 1, ProgressListener.NONE);
            Restore restore = new Restore(root);
            assertThat(first.catalog()).doesNotExist();
            assertThat(restore.catalog()).isEqualTo(second.catalog());
            assertThat(restore.countDamagedBlobs()).isZero();
            assertThat(restore.namesTakenOn(service)).containsExactly(cases.name());

            cases.drop();
            restore.run(service, false, false, ProgressListener.NONE);
            assertThat(Rig.find(rig.client().open(cases.name()), "gas")).containsExactlyInAnyOrder("f0", "f1");
        }
    }
}
