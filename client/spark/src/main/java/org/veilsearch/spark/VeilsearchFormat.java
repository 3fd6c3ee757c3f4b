package org.veilsearch.spark;

import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.Veilsearch;
import scala.jdk.javaapi.CollectionConverters;

/** What Spark finds for {@code df.write.format("veilsearch")}. Programs do not call it. */
public final class VeilsearchFormat implements DataSourceRegister, CreatableRelationProvider {
    private static final Logger LOG = LoggerFactory.getLogger(VeilsearchFormat.class);

    /** For Spark's service loader. */
    public VeilsearchFormat() {}

    @Override
    public String shortName() {
        return "veilsearch";
    }

    @Override
    public BaseRelation createRelation(
            SQLContext context,
            SaveMode mode,
            scala.collection.immutable.Map<String, String> parameters,
            Dataset<Row> rows) {
        Map<String, String> options = CollectionConverters.asJava(parameters);
        if (isToWrite(mode, Destination.of(options))) {
            ImportReport report = SparkImport.rows(rows, options);
            LOG.info("Imported: {}", report);
            if (!report.warnings().isEmpty()) {
                LOG.warn(
                        "The import has warnings; `veilsearch ls NAME --unindexed` lists documents without all their text");
            }
            if (!report.failures().isEmpty()) {
                // Spark logs this message, so it names no document.
                throw new VeilsearchException("Some rows were not stored, and all others were: " + report
                        + ". The first failed because " + report.firstCause() + ". SparkImport.rows names them all");
            }
        }
        return new BaseRelation() {
            @Override
            public SQLContext sqlContext() {
                return context;
            }

            @Override
            public StructType schema() {
                return rows.schema();
            }
        };
    }

    private static boolean isToWrite(SaveMode mode, Destination destination) {
        if (mode == SaveMode.Append) {
            return true;
        } else if (mode == SaveMode.Overwrite) {
            throw new VeilsearchException(
                    "An import never deletes documents; use mode(\"append\"), or drop the collection first");
        }
        try (Veilsearch client = destination.connectDriver()) {
            boolean isEmpty = client.open(destination.collection())
                            .list(SearchOptions.defaults())
                            .total()
                    == 0;
            if (!isEmpty && mode == SaveMode.ErrorIfExists) {
                throw new VeilsearchException(
                        "'" + destination.collection() + "' has documents; use mode(\"append\") to add to them");
            }
            return isEmpty;
        }
    }
}
