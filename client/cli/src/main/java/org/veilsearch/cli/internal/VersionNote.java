package org.veilsearch.cli.internal;

import org.apache.commons.io.FileUtils;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.VersionUsage;

/** Tells the user that a collection has earlier versions, since nothing else shows them and they take storage. */
final class VersionNote {
    private VersionNote() {}

    static void print(Terminal terminal, DocumentCollection collection, String name) {
        VersionUsage usage = collection.versionUsage();
        if (usage.count() > 0) {
            terminal.note(
                    "note: '%s' keeps %s, in %s; `veilsearch ls %s --versions` lists them, and `veilsearch purge %s --versions` deletes them"
                            .formatted(
                                    name,
                                    Terminal.count(usage.count(), "earlier version"),
                                    FileUtils.byteCountToDisplaySize(usage.bytes()),
                                    name,
                                    name));
        }
    }
}
