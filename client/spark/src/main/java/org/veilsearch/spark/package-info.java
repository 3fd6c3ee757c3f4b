/** Imports into a full-text collection with Apache Spark: {@code df.write.format("veilsearch")}, or {@link org.veilsearch.spark.SparkImport}. */
@NullMarked
package org.veilsearch.spark;

import org.jspecify.annotations.NullMarked;
