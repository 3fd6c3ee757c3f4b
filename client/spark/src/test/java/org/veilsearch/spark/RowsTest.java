package org.veilsearch.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testkit.TestService;
import org.veilsearch.testkit.VeilsearchTest;

/** Data frames, on a Spark within this process that tries each task twice. */
@VeilsearchTest
class RowsTest {
    private static final AtomicInteger FAILED_ATTEMPTS = new AtomicInteger();
    private static SparkSession spark;
    private static Secrets secrets;
    private static Map<String, String> refusing;

    @BeforeAll
    static void start(TestService service, @TempDir Path folder) throws IOException {
        secrets = Secrets.write(service, folder);
        refusing = secrets.create("refusing", Scheme.COMPACT);
        spark = SparkSession.builder()
                .master("local[2,2]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .config("spark.sql.session.timeZone", "UTC")
                .getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @Test
    void columnsBecomePartsAndFieldsAndAFileIsParsed(Veilsearch client) {
        Map<String, String> options = secrets.create("cases", Scheme.COMPACT);
        Dataset<Row> rows = spark.sql("""
                SELECT * FROM VALUES
                  ('a', 'rows/a', 'The gas price', NULL, DATE '2024-02-05', 12500000D, array('x', NULL, 'y'), TIMESTAMP '2024-03-01 10:00:00'),
                  ('b.html', 'rows/b', NULL, CAST('<html><p>Oil &amp; gas</p></html>' AS BINARY), DATE '2023-01-01', 7D, NULL, NULL)
                AS t(name, source, text, content, date, Amount, tag, due)""");
        rows.write().format("veilsearch").options(options).save();

        DocumentCollection cases = client.open("cases");
        DocumentInfo first = cases.findBySource("rows/a").orElseThrow();
        assertThat(first.date()).isEqualTo(Instant.parse("2024-02-05T00:00:00Z"));
        assertThat(cases.read(first.id()).fields())
                .isEqualTo(Map.of(
                        "amount",
                        List.of("12500000"),
                        "tag",
                        List.of("x", "y"),
                        "due",
                        List.of("2024-03-01T10:00:00Z")));
        assertThat(cases.search("gas amount:>100 due:2024-03..2024-04").total()).isOne();
        assertThat(cases.read(cases.find("b.html").id()).text().strip()).isEqualTo("Oil & gas");

        assertThat(SparkImport.rows(rows, options)).hasToString("{UNCHANGED=2}");
        assertThatThrownBy(rows.write().format("veilsearch").options(options)::save)
                .hasMessageContaining("has documents");
        assertThatThrownBy(rows.write().format("veilsearch").options(options).mode("overwrite")::save)
                .hasMessageContaining("never deletes");
    }

    /** The rows have no source, so nothing but the choice of one attempt keeps them from being stored twice. */
    @Test
    void aTaskThatFailsAfterItsUploadsStoresNothingTwice(Veilsearch client) {
        Dataset<Row> rows = spark.range(0, 600, 1, 2)
                .selectExpr("CAST(id AS STRING) AS name", "'gas' AS text")
                .filter((FilterFunction<Row>) row -> {
                    if (TaskContext.get().attemptNumber() == 0
                            && row.getString(0).equals("0")) {
                        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> {
                            FAILED_ATTEMPTS.incrementAndGet();
                            throw new IllegalStateException("The attempt is lost once it has uploaded everything");
                        });
                    }
                    return true;
                });
        rows.write()
                .format("veilsearch")
                .options(secrets.create("retried", Scheme.HXT))
                .mode("append")
                .save();
        assertThat(FAILED_ATTEMPTS).hasValue(1);
        assertThat(client.open("retried").search("gas").total()).isEqualTo(600);
    }

    @Test
    void aBadRowFailsTheWriteAndLosesNoOther(Veilsearch client) {
        Dataset<Row> rows = spark.sql("SELECT * FROM VALUES ('a', 'gas'), (NULL, 'gas') AS t(name, text)");
        assertThatThrownBy(rows.write().format("veilsearch").options(secrets.create("partly", Scheme.COMPACT))::save)
                .hasMessageContainingAll("ADDED=1", "FAILED=1", "it has no name")
                .hasMessageNotContaining("A row");
        assertThat(client.open("partly").search("gas").total()).isOne();
        assertThatThrownBy(() -> SparkImport.rows(rows, secrets.create("inbox", Scheme.PEKS)))
                .hasMessageContaining("is an inbox");
    }

    @Test
    void aJobThatFailsSaysWhy() {
        Dataset<Row> rows =
                spark.range(2).selectExpr("'a' AS name", "CAST(raise_error('no such source') AS STRING) AS text");
        assertThatThrownBy(() -> SparkImport.rows(rows, refusing))
                .hasMessageContainingAll("The import stopped", "no such source");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'a' AS name                                  | partitions | 1      | 'text' or 'content'
            1 AS name, 'a' AS text                       | partitions | 1      | cannot be stored as int
            'a' AS name, 'a' AS text, map(1, 2) AS pairs | partitions | 1      | 'pairs'
            'a' AS name, 'a' AS text, 1 AS `two words`   | partitions | 1      | cannot be a field
            'a' AS name, 'a' AS text                     | passphrase | hunter | goes in a file
            'a' AS name, 'a' AS text                     | partitions | hunter | no number
            'a' AS name, 'a' AS text                     | server     | <hunter> | not a URL
            """)
    void aWrongColumnOrOptionIsNamed(String columns, String option, String value, String message) {
        assertThatThrownBy(spark.sql("SELECT " + columns)
                        .write()
                        .format("veilsearch")
                        .options(refusing)
                        .option(option, value)
                        .mode("append")::save)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter");
    }
}
