package org.veilsearch.cli.internal;

import java.util.ArrayList;
import java.util.List;
import org.veilsearch.sdk.DocumentCollection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "keyword", description = "Give a document of a peks inbox more keywords, for searches and grants.")
@SuppressWarnings("NullAway.Init")
final class KeywordCommand extends CollectionCommand {
    @Parameters(index = "1", paramLabel = "DOC", description = "The document's id or name.")
    String document;

    @Parameters(index = "2..*", arity = "1..*", paramLabel = "W")
    List<String> keywords = new ArrayList<>();

    @Override
    void run() {
        DocumentCollection inbox = open();
        inbox.access().addKeywords(inbox.find(document).id(), keywords);
        print("Added " + Terminal.count(keywords.size(), "keyword"));
    }
}
