package org.veilsearch.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.testkit.TestService;

/**
 * Imports the same files with one executor and with two, each pinned to a core of its own, after an import that warms both up. The
 * driver and the service run on the same machine. {@code .ci/spark benchmark} runs it.
 */
final class Scaling {
    private Scaling() {}

    public static void main(String[] arguments) throws Exception {
        List<Path> paths = Arrays.stream(arguments).map(Path::of).toList();
        Path folder = Files.createTempDirectory("veilsearch-scaling");
        try (TestService service = TestService.start()) {
            ProcessHandle serviceProcess =
                    ProcessHandle.current().children().findFirst().orElseThrow();
            Secrets secrets = Secrets.write(service, folder);
            SparkSession spark = SparkSession.builder()
                    .master("local-cluster[2,1,2048]")
                    .config("spark.ui.enabled", false)
                    .config("spark.executor.memory", "2g")
                    .config("spark.jars", "client/spark/target/veilsearch-spark-all.jar")
                    .config("spark.scheduler.minRegisteredResourcesRatio", "1")
                    .config("spark.executor.extraJavaOptions", "-XX:ActiveProcessorCount=1")
                    .getOrCreate();
            List<ProcessHandle> executors = ProcessHandle.current()
                    .children()
                    .filter(child -> !child.equals(serviceProcess))
                    .toList();
            for (int core = 0; core < executors.size(); core++) {
                Process pinning = new ProcessBuilder(
                                "taskset",
                                "-acp",
                                "" + core,
                                "" + executors.get(core).pid())
                        .start();
                assertThat(pinning.waitFor()).isZero();
            }
            List<List<ProcessHandle>> parts =
                    List.of(executors, List.of(ProcessHandle.current()), List.of(serviceProcess));
            System.out.println("Run, seconds, and processor seconds of the executors, the driver and the service");
            measure("warm-up", 2, spark, paths, secrets, parts);
            double one = measure("one", 1, spark, paths, secrets, parts);
            double two = measure("two", 2, spark, paths, secrets, parts);
            System.out.printf(Locale.ROOT, "Two executors are %.2f times as fast as one%n", one / two);
            spark.stop();
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    /** Each executor has one slot, so the number of partitions is the number that work. */
    private static double measure(
            String run,
            int executors,
            SparkSession spark,
            List<Path> paths,
            Secrets secrets,
            List<List<ProcessHandle>> parts) {
        Map<String, String> options = secrets.create(run, Scheme.COMPACT);
        options.put("partitions", String.valueOf(executors));
        double[] before = parts.stream().mapToDouble(Scaling::processorSeconds).toArray();
        long start = System.nanoTime();
        ImportReport report = SparkImport.files(spark, paths, options);
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.printf(Locale.ROOT, "%-8s %5.1f", run, seconds);
        for (int i = 0; i < parts.size(); i++) {
            System.out.printf(Locale.ROOT, " %5.1f", processorSeconds(parts.get(i)) - before[i]);
        }
        System.out.println("  " + report);
        return seconds;
    }

    private static double processorSeconds(List<ProcessHandle> processes) {
        return processes.stream()
                        .mapToLong(each ->
                                each.info().totalCpuDuration().orElseThrow().toMillis())
                        .sum()
                / 1e3;
    }
}
