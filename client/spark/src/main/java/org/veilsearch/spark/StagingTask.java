package org.veilsearch.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.http.Json;
import org.veilsearch.sdk.internal.segment.StagedAdds;
import scala.Function1;
import scala.jdk.javaapi.CollectionConverters;

/** An executor's work on one partition: it parses, seals, indexes and uploads. Running it again stores nothing twice. */
record StagingTask<T>(Destination destination, PartitionReader<T> reader)
        implements Function1<scala.collection.Iterator<T>, byte[]>, Serializable {
    /** The result is JSON, since Kryo, which a job may have chosen, cannot send records. */
    @Override
    public byte[] apply(scala.collection.Iterator<T> elements) {
        TaskContext task = TaskContext.get();
        List<Skipped> skipped = new ArrayList<>();
        Iterator<Document> documents = reader.read(CollectionConverters.asJava(elements), new Ingest.Listener() {
            @Override
            public void bytesRead(long moreBytes) {
                if (task.isInterrupted()) {
                    throw new TaskKilledException();
                }
            }

            @Override
            public void skipped(String name, String reason) {
                skipped.add(new Skipped(name, reason));
            }
        });
        List<StagedAdds.Ticket> tickets =
                StagedAdds.of(destination.openOnExecutor()).stage(() -> documents, AddOptions.defaults());
        return Json.write(new Result(tickets, skipped));
    }

    record Result(List<StagedAdds.Ticket> tickets, List<Skipped> skipped) {}

    record Skipped(String name, String reason) {}
}
