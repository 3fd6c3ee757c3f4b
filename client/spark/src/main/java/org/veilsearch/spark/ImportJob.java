package org.veilsearch.spark;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.api.java.JavaRDD;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.internal.add.Outcomes;
import org.veilsearch.sdk.internal.http.Json;
import org.veilsearch.sdk.internal.segment.StagedAdds;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/**
 * The driver's half of an import. Spark hands over the result of one attempt for each partition, however often that ran, and
 * only those are committed. Each is committed as it comes, so that no lease has to outlast the whole job.
 */
final class ImportJob {
    private final Destination destination;
    private final StagedAdds adds;
    private final ImportReport report = new ImportReport();

    ImportJob(Destination destination, DocumentCollection collection) {
        this.destination = destination;
        this.adds = StagedAdds.of(collection);
    }

    <T> ImportReport run(JavaRDD<T> input, PartitionReader<T> reader) {
        int partitions = input.getNumPartitions();
        BlockingQueue<byte[]> results = new LinkedBlockingQueue<>();
        SimpleFutureAction<BoxedUnit> job = input.context()
                .submitJob(
                        input.rdd(),
                        new StagingTask<>(destination, reader),
                        CollectionConverters.asScala(IntStream.range(0, partitions)
                                        .<Object>mapToObj(Integer::valueOf)
                                        .toList())
                                .toSeq(),
                        (partition, result) -> {
                            // This is the scheduler's thread, which must not wait for a commit.
                            results.add(result);
                            return BoxedUnit.UNIT;
                        },
                        () -> BoxedUnit.UNIT);
        try {
            for (int left = partitions; left > 0; left--) {
                commit(Json.read(next(results, job), StagingTask.Result.class).orElseThrow());
            }
        } catch (RuntimeException e) {
            job.cancel();
            throw e;
        }
        adds.finish().ifPresent(report::warn);
        return report;
    }

    private void commit(StagingTask.Result result) {
        AddOptions reporting = AddOptions.defaults().withListener(report::add);
        result.tickets().forEach(ticket -> adds.commit(ticket, reporting));
        result.skipped().forEach(each -> report.add(Outcomes.failed(each.name(), each.reason())));
    }

    private byte[] next(BlockingQueue<byte[]> results, SimpleFutureAction<BoxedUnit> job) {
        try {
            while (!job.isCompleted() || !results.isEmpty()) {
                byte[] result = results.poll(200, TimeUnit.MILLISECONDS);
                if (result != null) {
                    return result;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw stopped(e);
        }
        throw stopped(job.value().get().failed().get());
    }

    private VeilsearchException stopped(Throwable cause) {
        String reason = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        return new VeilsearchException(
                "The import stopped (" + reason + "), and its finished partitions are stored: " + report
                        + ". Mend the cause, and run it again",
                cause);
    }
}
