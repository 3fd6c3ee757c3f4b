package org.veilsearch.cli.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.search.ModulusSize;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "create", description = "Create a collection.")
final class CreateCommand extends CollectionCommand {
    @Option(
            names = "--scheme",
            paramLabel = "S",
            description = "compact (the default) or hxt for full text; peks, ranked or ranked-paillier for an inbox.")
    String scheme = Scheme.COMPACT.toString();

    @Option(
            names = "--language",
            paramLabel = "L",
            description =
                    "For compact: whose inflections `search --any` follows, such as german, de or none (english).")
    @Nullable
    String language;

    @Option(
            names = "--keywords",
            paramLabel = "N",
            description =
                    "The most words that find a document of an inbox (peks, every word; ranked, 32; ranked-paillier, 20).")
    @Nullable
    Integer keywords;

    @Option(
            names = "--watch",
            paramLabel = "WORD",
            description = "A word that is a keyword wherever it occurs. Senders can read these.")
    List<String> watchWords = new ArrayList<>();

    @Option(
            names = "--local-segment-bytes",
            paramLabel = "N",
            description = "For hxt: search segments up to this size on the client (1000000).")
    @Nullable
    Integer localSegmentBytes;

    @Option(
            names = "--modulus-bits",
            paramLabel = "N",
            description = "For ranked-paillier: 3072 (the default), 2048, or 1024 to reproduce the paper.")
    @Nullable
    Integer modulusBits;

    @Option(
            names = "--shareable",
            description = "Allow `veilsearch share`, for 2 kB a document, or 20 kB in peks. It cannot be added later.")
    boolean shareable;

    @Override
    void run() {
        CollectionOptions options = options();

        if (options.modulusSize() == ModulusSize.PAPER_1024_WEAK) {
            warn("1024 bits are too weak for real documents; use them only to reproduce the paper");
        }
        library().create(name, options);
        print("Created '" + name + "', with the scheme " + options.scheme());
    }

    private CollectionOptions options() {
        try {
            Limits.requireCollectionName(name);
            CollectionOptions options =
                    CollectionOptions.of(Scheme.named(scheme)).withShareable(shareable);
            options = language == null ? options : options.withLanguage(language);
            options = keywords == null ? options : options.withKeywords(keywords);
            options = modulusBits == null ? options : options.withModulusSize(ModulusSize.ofBits(modulusBits));
            options = watchWords.isEmpty() ? options : options.withWatchWords(watchWords);
            return localSegmentBytes == null ? options : options.withLocalSegmentBytes(localSegmentBytes);
        } catch (IllegalArgumentException | VeilsearchException e) {
            throw wrongUsage(requireNonNull(e.getMessage()));
        }
    }
}
