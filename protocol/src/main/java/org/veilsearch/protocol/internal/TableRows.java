package org.veilsearch.protocol.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

/**
 * One frame of a backup's catalog. A value is null, a Long, a String or bytes. The columns have names, so that a later
 * release can restore into a table with more.
 */
public record TableRows(String table, List<String> columns, List<List<@Nullable Object>> rows) {
    /** The last frame, without which a catalog is cut short. */
    public static final TableRows END = new TableRows("", List.of("end"), List.of());

    private static final Format FORMAT = new Format("BKUP", 1, "backup's catalog");

    /** A null is one byte here and dozens in memory. The service writes far fewer values in one message. */
    private static final int MOST_VALUES = 1 << 20;

    public static TableRows decode(byte[] frame) {
        return FORMAT.decodeWithChecksum(frame, in -> {
            String table = in.string();
            List<String> columns = in.list(MOST_VALUES, Decoder::string);
            in.require(!columns.isEmpty(), "a table has no columns");
            List<List<@Nullable Object>> rows = in.list(MOST_VALUES / columns.size(), each -> {
                List<@Nullable Object> row = new ArrayList<>();
                columns.forEach(column -> row.add(readValue(each)));
                return row;
            });
            return new TableRows(table, columns, rows);
        });
    }

    public byte[] encode() {
        return FORMAT.encoder()
                .string(table)
                .list(columns, Encoder::string)
                .list(rows, (out, row) -> row.forEach(value -> writeValue(out, value)))
                .finishWithChecksum();
    }

    public boolean isEnd() {
        return table.isEmpty();
    }

    /** The values of a column that is never null. */
    public List<Object> column(String name) {
        int index = columns.indexOf(name);
        if (index < 0 || rows.stream().anyMatch(row -> row.get(index) == null)) {
            throw FORMAT.damaged("a column is missing");
        }
        return rows.stream().<Object>map(row -> requireNonNull(row.get(index))).toList();
    }

    /** The blobs in this frame, which has none unless it is of the table of blobs. */
    public List<BlobRow> blobs() {
        if (!table.equals("blob")) {
            return List.of();
        }
        List<Object> ids = column("id");
        List<Object> sizes = column("size");
        List<Object> checksums = column("checksum");
        return IntStream.range(0, rows.size())
                .mapToObj(i -> {
                    if (ids.get(i) instanceof String id
                            && Ids.isId(id)
                            && sizes.get(i) instanceof Long size
                            && checksums.get(i) instanceof Long checksum) {
                        return new BlobRow(id, size, checksum);
                    }
                    throw FORMAT.damaged("a blob's row is wrong");
                })
                .toList();
    }

    /** The same rows, with each blob under its new id. */
    public TableRows renamed(Map<String, String> blobIds) {
        int index = columns.indexOf(table.equals("blob") ? "id" : "blob_id");
        return index < 0
                ? this
                : new TableRows(
                        table,
                        columns,
                        rows.stream()
                                .map(row -> {
                                    List<@Nullable Object> copy = new ArrayList<>(row);
                                    copy.set(index, blobIds.get(String.valueOf(row.get(index))));
                                    return copy;
                                })
                                .toList());
    }

    private static @Nullable Object readValue(Decoder in) {
        return switch (in.u8()) {
            case 0 -> null;
            case 1 -> in.i64();
            case 2 -> in.string();
            case 3 -> in.bytes();
            default -> throw FORMAT.damaged("a value has no type");
        };
    }

    private static void writeValue(Encoder out, @Nullable Object value) {
        if (value == null) {
            out.u8(0);
        } else if (value instanceof Long number) {
            out.u8(1).i64(number);
        } else if (value instanceof String text) {
            out.u8(2).string(text);
        } else {
            out.u8(3).bytes((byte[]) value);
        }
    }

    /** A blob that a backup needs. The checksum is a CRC-32C. */
    public record BlobRow(String id, long size, long checksum) {}
}
