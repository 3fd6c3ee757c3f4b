package org.veilsearch.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.ingest.Omission.Cause;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.Keyring;

class FolderWalkTest {
    @TempDir
    Path folder;

    @Test
    void aLinkOutOfTheFolderIsFollowedOnlyIfNamed() throws IOException {
        write("private/diary.txt", "shared/plan.txt");
        Path shared = folder.resolve("shared");
        Files.createSymbolicLink(shared.resolve("folder"), folder.resolve("private"));
        Files.createSymbolicLink(shared.resolve("file"), Path.of("../private/diary.txt"));
        Run run = Run.of(shared);
        assertThat(run.names()).containsExactly("plan.txt");
        assertThat(run.leftOut).containsOnlyKeys("file", "folder");
        assertThat(run.skipped).isEmpty();

        Run named = Run.of(shared, shared.resolve("folder"));
        assertThat(named.names()).containsExactly("diary.txt", "plan.txt");
        assertThat(named.leftOut).isEmpty();
    }

    @Test
    void aLinkDoesNotHideItsTargetsName() throws IOException {
        write("report.txt");
        Path link = Files.createSymbolicLink(folder.resolve("a-link"), Path.of("report.txt"));
        for (Run run : List.of(Run.of(folder), Run.of(link, folder.resolve("report.txt")))) {
            assertThat(run.names()).containsExactly("report.txt");
            assertThat(run.leftOut).isEmpty();
        }
    }

    @Test
    void aFileBehindManyLinksIsListedOnce() throws IOException {
        write("40/deep.txt");
        for (int level = 0; level < 40; level++) {
            Path here = Files.createDirectory(folder.resolve("" + level));
            for (String name : List.of("left", "right")) {
                Files.createSymbolicLink(here.resolve(name), Path.of("../" + (level + 1)));
            }
        }
        assertThat(Run.of(folder).names()).containsExactly("40/deep.txt");
    }

    @Test
    void neverEntersTheProductsOwnFolders() throws IOException {
        write("letter.txt", "data/admin-token", "data/blobs/1", "state/marks/1", "gnome/keyring", "keys/grants/1");
        Keyring.generate().save(folder.resolve("keys/keyring"), "a long passphrase".toCharArray());
        Files.createSymbolicLink(folder.resolve("token"), Path.of("data/admin-token"));
        Selection selection =
                Selection.all().withoutOwnFolder(folder.resolve("state")).withoutOwnFolder(folder.resolve("absent"));
        Run run = Run.of(selection, folder, folder.resolve("data"));
        assertThat(run.names()).containsExactly("gnome/keyring", "letter.txt");
        assertThat(run.leftOut).containsOnlyKeys("data", "keys", "state", "token");
    }

    @Test
    void leavesOutHiddenEntriesUnlessTheyAreNamed() throws IOException {
        write(".env", ".git/config", "a/.DS_Store", "a/b.txt");
        Files.createSymbolicLink(folder.resolve("settings"), Path.of(".env"));
        Selection selection = Selection.all().withoutHidden();
        Run run = Run.of(selection, folder);
        assertThat(run.names()).containsExactly("a/b.txt");
        assertThat(run.leftOut).containsOnlyKeys(".env", ".git", "a/.DS_Store", "settings");
        assertThat(Run.of(selection, folder.resolve(".env"), folder.resolve(".git"))
                        .names())
                .containsExactly(".env", "config");
    }

    @Test
    void globsMatchANameOrAPathAndPruneFolders() throws IOException {
        write("a.tmp", "x/b.tmp", "x/cache/c", "x/old/d", "old/e", "top.bak", "x/keep", "x/cached");
        Selection selection = Selection.all()
                .excluding("*.tmp")
                .excluding("cache/")
                .excluding("./x/old")
                .excluding("**/*.bak");
        Run run = Run.of(selection, folder);
        assertThat(run.names()).containsExactly("old/e", "x/cached", "x/keep");
        assertThat(run.leftOut).containsOnlyKeys("a.tmp", "top.bak", "x/b.tmp", "x/cache", "x/old");
        assertThat(Run.of(selection, folder.resolve("a.tmp")).names()).isEmpty();
        assertThatThrownBy(() -> selection.excluding("[a"))
                .isInstanceOf(VeilsearchException.class)
                .hasMessageContaining("'[a' is not a glob");
    }

    @Test
    void omissionsCoverTheSourcesOfWhatWasNotRead() throws IOException {
        write("gone", "old/a", "older/b");
        Files.writeString(Path.of(URI.create(folder.toUri() + "old/caf%E9")), "text");
        List<Document> before = Run.of(folder).documents;
        Run run = new Run();
        Ingest ingest = Ingest.of(List.of(folder), Selection.all().excluding("old"), run);
        assertThat(ingest.files())
                .extracting(Ingest.Listed::source)
                .containsExactly(
                        before.get(0).source().orElseThrow(),
                        before.get(3).source().orElseThrow());
        Files.delete(folder.resolve("gone"));
        ingest.forEach(run.documents::add);

        assertThat(ingest.omissions())
                .extracting(Omission::name, Omission::cause)
                .containsExactlyInAnyOrder(tuple("old", Cause.EXCLUDED), tuple("gone", Cause.UNREADABLE));
        assertThat(before)
                .filteredOn(document -> ingest.omissions().stream()
                        .noneMatch(omission -> omission.covers(document.source().orElseThrow())))
                .extracting(Document::name)
                .containsExactly("older/b");
    }

    @Test
    void foldersCalledNewAndTmpAreNoMaildir() throws IOException {
        write("tmp/c.txt", "subscriptions", "new/1700000000.backup.txt");
        Files.writeString(folder.resolve("new/a.txt"), "Note: call the plumber\n");
        Files.writeString(folder.resolve("new/b.txt"), "Note: call the plumber\n");
        Run run = Run.of(folder);
        assertThat(run.documents).hasSize(5).noneMatch(Document::isKnownByContent);
        assertThat(run.documents.get(1).text()).contains("Note: call the plumber");
    }

    @Test
    void aMaildirsWorkingDataIsNotMail() throws IOException {
        write("tmp/1700000002.M2.host", "dovecot.index", "dovecot-uidlist", ".uidvalidity", "readme.txt", "cur/x");
        Files.move(
                Files.writeString(folder.resolve("cur/x"), "Subject: Seen\n\nold"),
                folder.resolve("cur/1700000001.M1.host:2,S"));
        Run run = Run.of(folder);
        assertThat(run.names()).containsExactly("cur/1700000001.M1.host:2,S", "readme.txt");
        assertThat(run.documents.get(0).isKnownByContent()).isTrue();
        assertThat(run.leftOut).containsOnlyKeys("tmp", "dovecot.index", "dovecot-uidlist", ".uidvalidity");
    }

    private void write(String... names) throws IOException {
        for (String name : names) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), "some words");
        }
    }
}
