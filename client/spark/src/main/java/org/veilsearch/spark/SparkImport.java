package org.veilsearch.spark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.ingest.Omission;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.add.Outcomes;

/**
 * Imports into an existing full-text collection. Executors parse, seal, index and upload whole segments, and the driver commits
 * them. The options are those of {@code df.write.format("veilsearch")}.
 */
public final class SparkImport {
    private SparkImport() {}

    /** Stores files, folders and mailboxes as {@code veilsearch add} does. Every executor must see them at the same paths. */
    public static ImportReport files(SparkSession spark, List<Path> paths, Map<String, String> options) {
        Destination destination = Destination.of(options);
        try (Veilsearch client = destination.connectDriver()) {
            ImportJob job = new ImportJob(destination, client.open(destination.collection()));
            JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
            Ingest listing = Ingest.of(paths, (name, reason) -> {});
            List<byte[]> batches = FileBatches.cut(
                    listing,
                    destination
                            .partitions()
                            .orElseGet(() -> FileBatches.countFor(listing, context.defaultParallelism())));
            ImportReport report = job.run(context.parallelize(batches, batches.size()), new FileBatches());
            for (Omission omission : listing.omissions()) {
                if (omission.cause() == Omission.Cause.UNREADABLE) {
                    report.add(Outcomes.failed(omission.name(), omission.reason()));
                } else {
                    report.warn(omission.name() + " was left out: " + omission.reason());
                }
            }
            return report;
        }
    }

    /** Stores rows as {@code df.write.format("veilsearch")} does, and reports the failures where that would throw. */
    public static ImportReport rows(Dataset<Row> rows, Map<String, String> options) {
        Destination destination = Destination.of(options);
        RowReader reader = RowReader.of(rows.schema());
        try (Veilsearch client = destination.connectDriver()) {
            Dataset<Row> parted =
                    destination.partitions().map(rows::repartition).orElse(rows);
            return new ImportJob(destination, client.open(destination.collection())).run(parted.toJavaRDD(), reader);
        }
    }

    /** For {@code spark-submit}. Each argument is {@code --OPTION=VALUE} or a path. The status is 1 if anything was not stored. */
    public static void main(String[] arguments) {
        Map<String, String> options = new HashMap<>();
        List<Path> paths = new ArrayList<>();
        for (String argument : arguments) {
            if (argument.startsWith("--")) {
                String[] option = argument.substring(2).split("=", 2);
                options.put(option[0], option.length == 2 ? option[1] : "true");
            } else {
                paths.add(Path.of(argument));
            }
        }
        List<String> errors;
        try {
            errors = run(paths, options);
        } catch (VeilsearchException e) {
            errors = List.of(String.valueOf(e.getMessage()));
        }
        errors.forEach(error -> System.err.println("error: " + error));
        if (!errors.isEmpty()) {
            System.exit(1);
        }
    }

    private static List<String> run(List<Path> paths, Map<String, String> options) {
        if (paths.isEmpty()) {
            throw new VeilsearchException("There is nothing to import; give files or folders after the options");
        }
        // Spark would log a refused option as part of the command.
        Destination.of(options);
        SparkSession spark = SparkSession.builder().appName("Veilsearch import").getOrCreate();
        try {
            ImportReport report = files(spark, paths, options);
            report.warnings().forEach(warning -> System.err.println("warning: " + warning));
            System.out.println("Imported: " + report);
            return report.failures();
        } finally {
            spark.stop();
        }
    }
}
