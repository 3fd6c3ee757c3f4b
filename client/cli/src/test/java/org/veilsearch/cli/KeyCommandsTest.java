package org.veilsearch.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.testing.WithRig;

class KeyCommandsTest extends WithRig {
    @Test
    void twoPeopleShareRotateAndRevoke() throws IOException {
        Shell ann = new Shell(folder.resolve("ann"), rig.address());
        Shell bob = new Shell(folder.resolve("bob"), rig.address()).with("VEILSEARCH_TOKEN", "");
        Path identity = folder.resolve("bob.identity");
        Path grant = folder.resolve("cases.grant");
        ann.succeed("keygen");
        ann.succeed("create", "cases", "--shareable");
        ann.succeed("add", "cases", write("a.txt", "gas price"));

        assertThat(bob.succeed("identity", "-o", identity).out())
                .as("the recovery code")
                .hasSize(72);
        String bobsPrint = bob.succeed("identity").out().strip();
        String shared = ann.succeed("share", "cases", "--with", identity, "--label", "Bob", "-o", grant)
                .err();
        Files.writeString(grant, "Ann wrote:\r\n" + Files.readString(grant).replaceAll("(?m)^", "> "), UTF_16);
        assertThat(identity).content().startsWith("-----BEGIN VEILSEARCH IDENTITY-----\n");
        String accepted = bob.succeed("accept", grant).err();
        assertThat(shared)
                .contains(
                        bobsPrint,
                        "This exposes 1 document",
                        "entitled to the whole collection",
                        accepted.replaceAll("(?s).*fingerprint is ([-0-9a-f]+).*", "$1"));
        assertThat(ann.succeed("grants", "cases").out()).contains(bobsPrint, "everything", "Bob");
        assertThat(ann.succeed("rotate", "cases").out()).contains("epoch 2, and renewed the sharing of 1 document");
        assertThat(bob.find("cases", "gas")).containsExactly("a.txt");
        assertThat(bob.succeed("get", "cases", "a.txt").out()).isEqualTo("gas price");
        assertThat(bob.succeed("ls").out()).contains("cases  compact  1 document  (shared with you)");
        assertThat(bob.fail(1, "rm", "cases", "a.txt")).contains("for reading");
        assertThat(bob.fail(1, "drop", "cases", "--yes")).contains("for reading");
        assertThat(bob.fail(1, "share", "cases", "--with", identity, "-o", folder.resolve("on")))
                .contains("for reading");
        assertThat(bob.fail(1, "create", "cases")).contains("accepted a grant");
        assertThat(ann.fail(1, "accept", grant)).contains("--as NAME");
        assertThat(ann.fail(1, "accept", identity)).contains("not an intact grant");
        assertThat(ann.fail(1, "revoke", "cases", "--with", grant)).contains("not an intact identity");
        assertThat(ann.fail(1, "identity", "-o", folder.resolve("bob/keyring"), "--yes"))
                .contains("never overwritten");

        assertThat(ann.succeed("revoke", "cases", "--with", bobsPrint).out()).contains("epoch 3");
        assertThat(bob.fail(1, "search", "cases", "gas")).contains("was revoked");
        bob.succeed("accept", "--forget", "cases");
        assertThat(ann.succeed("reindex", "cases", "--rekey").out()).contains("Reindexed 1 document");
    }

    @Test
    void aPassphraseChangesAndARecoveryCodeSearchesAtOnce() throws IOException {
        Shell ann = new Shell(folder.resolve("ann"), rig.address());
        Shell.Result keygen = ann.succeed("keygen");
        ann.succeed("create", "notes");
        ann.succeed("add", "notes", write("a.txt", "gas price"));
        String token = ann.succeed("token", "notes", "--create", "reader", "--label", "new laptop", "--days", 2)
                .out()
                .strip();

        assertThat(ann.fail(2, "token", "notes", "--list", "--days", 2)).contains("go with --create");
        assertThat(ann.fail(1, "passphrase")).contains("VEILSEARCH_NEW_PASSPHRASE");
        Shell changing = ann.with("VEILSEARCH_NEW_PASSPHRASE", "caf\u00e9");
        assertThat(changing.with("VEILSEARCH_PASSPHRASE", "wrong").fail(1, "passphrase"))
                .contains("does not open");
        changing.succeed("passphrase");
        assertThat(ann.fail(1, "ls", "notes")).contains("does not open");
        Shell changed = ann.with("VEILSEARCH_PASSPHRASE", "cafe\u0301");

        Shell laptop = new Shell(folder.resolve("empty"), rig.address()).with("VEILSEARCH_TOKEN", token);
        laptop.input = keygen.err() + keygen.out();
        laptop.succeed("keygen", "--recover");
        assertThat(laptop.find("notes", "gas")).containsExactly("a.txt");

        String listed = changed.succeed("token", "notes", "--list").out();
        assertThat(listed).contains("reader", "new laptop", "until").doesNotContain(token);
        changed.succeed("token", "notes", "--withdraw", listed.substring(0, 32));
        assertThat(laptop.fail(1, "ls", "notes")).contains("withdrawn");
    }

    @Test
    void aPastedInvitationSendsAFolderWithoutItsHiddenFiles() throws IOException {
        Shell ann = new Shell(folder.resolve("ann"), rig.address());
        ann.succeed("keygen");
        String inbox = rig.newName();
        ann.succeed("create", inbox, "--scheme", "peks");
        String printed = ann.succeed("invite", inbox, "-o", "-").out();
        Path invitation = write("pasted.txt", "\ufeffHere it is.\r\n" + printed.replace("\n", "\r\n") + "Ann");
        write("outgoing/.env", "gas password");
        write("outgoing/a.txt", "gas price");
        Shell sender = new Shell(folder.resolve("bob"), rig.address());
        sender.succeed("send", invitation, folder.resolve("outgoing"));
        assertThat(ann.find(inbox, "gas")).containsExactly("a.txt");
    }

    @Test
    void addingAHomeFolderLeavesOutTheKeyringAndSaysSo() throws IOException {
        Shell ann = new Shell(folder.resolve("ann/.veilsearch"), rig.address());
        ann.succeed("keygen");
        String name = rig.newName();
        ann.succeed("create", name);
        write("ann/a.txt", "gas price");
        Files.createSymbolicLink(folder.resolve("ann/elsewhere"), write("private.txt", "gas bill"));
        Shell.Result added = ann.succeed("add", name, folder.resolve("ann"));
        assertThat(added.out()).contains("Added 1 document");
        assertThat(added.err()).contains(".veilsearch was left out", "elsewhere was left out");
    }
}
