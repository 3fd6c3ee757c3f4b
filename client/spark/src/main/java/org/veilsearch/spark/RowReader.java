package org.veilsearch.spark;

import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.querytree.FieldNames;

/**
 * Makes documents from rows. Some columns are a document's own parts, and every other is a field.
 *
 * @param columns their names in lower case, in the order of the row
 */
record RowReader(List<String> columns) implements PartitionReader<Row> {
    private static final Set<String> TEXT_PARTS = Set.of("name", "title", "text", "source");
    private static final Set<DataType> TIMES =
            Set.of(DataTypes.DateType, DataTypes.TimestampType, DataTypes.TimestampNTZType);

    /** Refuses a schema that cannot be stored, before any task runs. */
    static RowReader of(StructType schema) {
        List<String> columns = new ArrayList<>();
        for (StructField column : schema.fields()) {
            String name = column.name().toLowerCase(Locale.ROOT);
            if (columns.contains(name) || !fits(name, column.dataType())) {
                throw new VeilsearchException(
                        "The column '%s' is there twice, or cannot be stored as %s; cast, rename or drop it"
                                .formatted(column.name(), column.dataType().simpleString()));
            }
            columns.add(name);
        }
        if (!columns.contains("name") || !(columns.contains("text") || columns.contains("content"))) {
            throw new VeilsearchException(
                    "The rows need the column 'name', and 'text' or 'content'; select them under those names");
        }
        return new RowReader(columns);
    }

    private static boolean fits(String name, DataType type) {
        if (TEXT_PARTS.contains(name)) {
            return type instanceof StringType;
        } else if (name.equals("content")) {
            return type.equals(DataTypes.BinaryType);
        } else if (name.equals("date")) {
            return TIMES.contains(type);
        }
        try {
            FieldNames.requireOwn(name);
        } catch (IllegalArgumentException e) {
            throw new VeilsearchException("The column '" + name + "' cannot be a field. " + e.getMessage(), e);
        }
        DataType value = type instanceof ArrayType array ? array.elementType() : type;
        return value instanceof StringType
                || value instanceof NumericType
                || value.equals(DataTypes.BooleanType)
                || TIMES.contains(value);
    }

    @Override
    public Iterator<Document> read(Iterator<Row> rows, Ingest.Listener listener) {
        // A stream would hold all the mail of a mailbox at once.
        return new Iterator<>() {
            private Iterator<Document> ofRow = Collections.emptyIterator();
            private @Nullable Row row;

            @Override
            public boolean hasNext() {
                while (!ofRow.hasNext() && rows.hasNext()) {
                    row = rows.next();
                    ofRow = contents(row, listener);
                }
                return ofRow.hasNext();
            }

            @Override
            public Document next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return described(ofRow.next(), Objects.requireNonNull(row));
            }
        };
    }

    /** Content without a text is read as a file is, and a mailbox gives each of its mails. */
    private Iterator<Document> contents(Row row, Ingest.Listener listener) {
        String name = text(row, "name").orElse("");
        Optional<byte[]> content = value(row, "content").map(byte[].class::cast);
        Optional<Instant> date = value(row, "date").map(RowReader::instant);
        if (name.isEmpty()) {
            listener.skipped("A row", "it has no name; give each row one");
            return Collections.emptyIterator();
        } else if (content.isPresent() && text(row, "text").isEmpty()) {
            Document.Original bytes = () -> new ByteArrayInputStream(content.get());
            return Ingest.ofBytes(List.of(Map.entry(name, bytes)), date.orElseGet(Instant::now), listener)
                    .iterator();
        }
        Document.Builder document = Document.named(name).text(text(row, "text").orElse(""));
        content.ifPresent(document::original);
        date.ifPresent(document::date);
        return List.of(document.build()).iterator();
    }

    private Document described(Document read, Row row) {
        Document.Builder document = read.toBuilder();
        text(row, "title").ifPresent(document::title);
        if (!read.isKnownByContent()) {
            text(row, "source").filter(source -> !source.isEmpty()).ifPresent(document::source);
        }
        for (int i = 0; i < columns.size(); i++) {
            String field = columns.get(i);
            if (!TEXT_PARTS.contains(field) && !field.equals("content") && !field.equals("date")) {
                Stream<?> values =
                        row.get(i) instanceof scala.collection.Seq<?> ? row.getList(i).stream() : Stream.of(row.get(i));
                values.filter(Objects::nonNull).forEach(value -> document.field(field, spelled(value)));
            }
        }
        return document.build();
    }

    private Optional<Object> value(Row row, String column) {
        return Optional.of(columns.indexOf(column)).filter(index -> index >= 0).map(row::get);
    }

    private Optional<String> text(Row row, String column) {
        return value(row, column).map(String.class::cast);
    }

    /** Numbers have no exponent and times are in ISO form, so that queries can compare them. */
    private static String spelled(Object value) {
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return new BigDecimal(number.toString()).stripTrailingZeros().toPlainString();
        }
        return value instanceof Timestamp || value instanceof LocalDateTime
                ? instant(value).toString()
                : value.toString();
    }

    /** A date or time without a zone is taken as UTC, so that it is the same on every executor. */
    private static Instant instant(Object time) {
        if (time instanceof Timestamp stamp) {
            return stamp.toInstant();
        } else if (time instanceof LocalDateTime local) {
            return local.toInstant(ZoneOffset.UTC);
        }
        return time instanceof Instant instant
                ? instant
                : LocalDate.parse(time.toString()).atStartOfDay().toInstant(ZoneOffset.UTC);
    }
}
