package org.veilsearch.peks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.peks.TestKeys.keyword;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.DamagedDataException;

class TagScannerTest {
    @ParameterizedTest
    @EnumSource
    void findsEveryTagOfEachKeywordAcrossPacks(NtruParameters set) {
        PeksPrivateKey key = TestKeys.key(set);
        List<CompactTag> tags = IntStream.range(0, 4500)
                .parallel()
                .mapToObj(i -> key.publicKey().tag(keyword(i % 5)))
                .toList();
        List<TagPack> packs = List.of(
                TagPack.of(set, tags.subList(0, 7)),
                TagPack.of(set, List.of()),
                TagPack.of(set, tags.subList(7, 4500)));
        TagScanner scanner = new TagScanner(
                IntStream.of(3, 9, 0).mapToObj(i -> key.trapdoor(keyword(i))).toList());

        List<BitSet> found = scanner.scan(packs);

        assertThat(found.get(0).stream().toArray())
                .isEqualTo(IntStream.range(0, 900).map(i -> 5 * i + 3).toArray());
        assertThat(found.get(1).stream()).isEmpty();
        assertThat(found.get(2).stream().toArray())
                .isEqualTo(IntStream.range(0, 900).map(i -> 5 * i).toArray());
        assertThat(scanner.scanOnThisThread(packs)).isEqualTo(found);
    }

    @Test
    void aWrittenPackReadsBackOnlyWhenWhole() throws IOException {
        NtruParameters set = NtruParameters.N1024;
        PeksPrivateKey key = TestKeys.key(set);
        CompactTag wanted = key.publicKey().tag(keyword(1));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        TagPack.Writer writer = new TagPack.Writer(out, set, 4);
        writer.add(wanted);
        assertThatIllegalStateException().isThrownBy(writer::finish);
        writer.addAll(TagPack.of(set, List.of(key.publicKey().tag(keyword(2)), wanted, wanted)));
        assertThatIllegalStateException().isThrownBy(() -> writer.add(wanted));
        writer.finish();

        List<TagPack> packs = List.of(TagPack.wrap(ByteBuffer.wrap(out.toByteArray())));
        assertThat(new TagScanner(List.of(key.trapdoor(keyword(1)))).scan(packs).get(0).stream())
                .containsExactly(0, 2, 3);
        assertThatThrownBy(() -> TagPack.wrap(ByteBuffer.wrap(out.toByteArray(), 0, out.size() - 3136)))
                .isInstanceOf(DamagedDataException.class);
        TagScanner otherSet =
                new TagScanner(List.of(TestKeys.key(NtruParameters.N2048).trapdoor(keyword(1))));
        assertThatIllegalArgumentException().isThrownBy(() -> otherSet.scan(packs));
    }
}
