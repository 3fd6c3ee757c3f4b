package org.veilsearch.core.internal;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class DurableFilesTest {
    /** Linux's process file system refuses to sync a folder just as some network file systems do. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void aFolderThatCannotBeSyncedIsNoFailureButOneThatIsGoneIs() {
        assertThatNoException().isThrownBy(() -> DurableFiles.syncFolder(Path.of("/proc/self")));
        assertThatThrownBy(() -> DurableFiles.syncFolder(Path.of("/proc/self/absent")))
                .isInstanceOf(NoSuchFileException.class);
    }
}
