package org.veilsearch.sdk.internal.collection;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.ExportManifest;
import org.veilsearch.sdk.internal.document.Exporter;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Pin;
import org.veilsearch.sdk.internal.document.Tally;
import org.veilsearch.sdk.internal.document.ZipExport;
import org.veilsearch.sdk.internal.http.Batches;

/** Exports a collection's originals: all or a search's hits into a folder, or chosen ones into an archive. */
final class Exports {
    private final BaseCollection collection;
    private final DocumentReader reader;
    private final Describer describer;

    Exports(BaseCollection collection) {
        this.collection = collection;
        this.reader = collection.reader;
        this.describer = new Describer(collection.access);
    }

    Report all(Path folder, ProgressListener listener) {
        Exporter exporter = new Exporter(folder, reader);
        List<Pin> pins = collection.pins();
        return reader.telling(listener, pins.size())
                .visit(pins, false, document -> exporter.write(document, describe(document)));
    }

    Report hits(Query query, Path folder, ProgressListener listener) {
        List<DocumentId> hits =
                collection.search(query, SearchOptions.defaults().withLimit(0).withSnippets(false)).hits().stream()
                        .map(hit -> new DocumentId(hit.document().id()))
                        .toList();
        Map<DocumentId, Pin> pins = collection.pinsOf(hits);
        Exporter exporter = new Exporter(folder, reader);
        exporter.reserveManifest();
        ExportManifest manifest = new ExportManifest();
        Tally tally = reader.telling(listener, pins.size()).visit(pins.values(), false, document -> {
            DocumentInfo info = describe(document);
            manifest.add(info, exporter.write(document, info));
        });
        hits.stream()
                .filter(id -> !pins.containsKey(id))
                .forEach(id -> tally.report(id + ": it was removed or replaced during the export; export again"));
        exporter.writeManifest(manifest);
        return tally;
    }

    void zip(List<String> ids, OutputStream target) {
        ZipExport zip = new ZipExport(target, reader);
        for (List<String> batch : Batches.of(ids.stream().distinct().toList(), Limits.DOCUMENTS_PER_BATCH)) {
            collection
                    .open(batch, false, collection::pinsOf)
                    .forEach(document -> zip.write(document, describe(document)));
        }
        zip.finish();
    }

    private DocumentInfo describe(OpenDocument document) {
        return describer.describe(collection.summaryOf(document));
    }
}
