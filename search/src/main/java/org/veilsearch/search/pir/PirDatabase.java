package org.veilsearch.search.pir;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.search.internal.LongNumbers;

/** Records as the server answers from them: one exponent for each stripe, by the Chinese remainder theorem. Immutable. */
public final class PirDatabase {
    private static final Format FORMAT = new Format("PIDB", 1, "PIR database");

    private final List<byte[]> exponents;

    private PirDatabase(List<byte[]> exponents) {
        this.exponents = exponents;
    }

    /** Prepares the records, numbered from 0, on all cores. */
    public static PirDatabase of(PirLayout layout, List<byte[]> records) {
        if (records.size() != layout.records()
                || records.stream().anyMatch(record -> record.length != layout.recordBytes())) {
            throw new IllegalArgumentException(
                    "The layout is for %s records of %s bytes".formatted(layout.records(), layout.recordBytes()));
        }
        return new PirDatabase(IntStream.range(0, layout.stripes())
                .parallel()
                .mapToObj(stripe -> layout.solve(
                        record -> ByteBuffer.wrap(records.get(record)).getChar(stripe * PirLayout.STRIPE_BYTES)))
                .map(exponent -> LongNumbers.toBytes(exponent, layout.exponentBytes()))
                .toList());
    }

    /** Reads what {@link #encode} wrote. */
    public static PirDatabase decode(byte[] encoded) {
        return new PirDatabase(FORMAT.decodeWithChecksum(encoded, in -> in.list(Decoder::bytes)));
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return FORMAT.encoder().list(exponents, Encoder::bytes).finishWithChecksum();
    }

    List<byte[]> exponents(PirLayout layout) {
        if (exponents.size() != layout.stripes()
                || exponents.stream().anyMatch(exponent -> exponent.length != layout.exponentBytes())) {
            throw FORMAT.damaged("it has another layout than the query");
        }
        return exponents;
    }
}
