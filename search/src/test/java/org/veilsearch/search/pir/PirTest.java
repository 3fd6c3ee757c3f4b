package org.veilsearch.search.pir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.search.ModulusSize;

class PirTest {
    @ParameterizedTest
    @CsvSource({"PAPER_1024_WEAK, 10", "BITS_2048, 24", "BITS_3072, 39"})
    void fetchesAsManyRecordsAsIsSafeAndNoMore(ModulusSize size, int most) {
        PirLayout layout = PirLayout.of(1250, 8, size);
        assertThat(layout.maxWanted()).isEqualTo(most);
        Random random = new Random(most);
        List<byte[]> records = Stream.generate(() -> ByteBuffer.allocate(8)
                        .putInt(0xffff)
                        .putInt(random.nextInt())
                        .array())
                .limit(1250)
                .toList();
        int[] wanted = IntStream.range(1250 - most, 1250).toArray();
        PirQuery query = PirQuery.of(layout, wanted);
        Map<Integer, byte[]> found = query.decode(PirResponder.of(layout, query.message())
                .answer(PirDatabase.decode(PirDatabase.of(layout, records).encode())));
        assertThat(found)
                .hasSize(most)
                .allSatisfy((number, record) -> assertThat(record).isEqualTo(records.get(number)));
        assertThatThrownBy(
                        () -> PirQuery.of(layout, IntStream.rangeClosed(0, most).toArray()))
                .hasMessageContaining("1 to " + most);
    }

    @Test
    void theMessageShowsNeitherTheNumberOfRecordsNorTheirPrimes() {
        PirLayout layout = PirLayout.of(50, 2, ModulusSize.PAPER_1024_WEAK);
        assertThat(PirQuery.of(layout, 0, 0).message())
                .hasSameSizeAs(PirQuery.of(layout, 1, 2, 3).message());
        Set<BigInteger> residues = Stream.generate(
                        () -> new BigInteger(1, PirQuery.of(layout, 0).message(), 10, 128).mod(layout.prime(0)))
                .limit(6)
                .collect(Collectors.toSet());
        assertThat(residues).hasSizeGreaterThan(3);
    }

    @Test
    void refusesAnotherSizeOfModulusAndAnAnswerOfZeros() {
        PirLayout layout = PirLayout.of(5, 2, ModulusSize.PAPER_1024_WEAK);
        PirQuery query = PirQuery.of(layout, 1);
        assertThatThrownBy(() -> PirResponder.of(PirLayout.of(5, 2, ModulusSize.BITS_2048), query.message()))
                .hasMessageContaining("2048 bits");
        assertThatThrownBy(() -> query.decode(
                        PirResponder.ANSWER.encoder().raw(new byte[128]).finish()))
                .isInstanceOf(DamagedDataException.class);
    }
}
