package org.veilsearch.fuzz;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.PeksSearch;
import org.veilsearch.protocol.internal.TableRows;

/** Lists of tiny items take many times their size in memory, which the fuzzer's inputs are too small to show. */
class ExpansionTest {
    @Test
    void aBackupCannotHoldMillionsOfNulls() {
        List<List<Object>> rows = Collections.nCopies(1 << 20, Collections.nCopies(2, null));
        byte[] encoded = new TableRows("blob", List.of("a", "b"), rows).encode();

        assertThatThrownBy(() -> TableRows.decode(encoded))
                .isInstanceOf(DamagedDataException.class)
                .hasMessageContaining("lists more than");
    }

    @Test
    void aReplyCannotAnswerMoreTrapdoorsThanASearchHas() {
        byte[] encoded = PeksSearch.encodeReply(Collections.nCopies(Limits.TRAPDOORS + 1, List.of()));

        assertThatThrownBy(() -> PeksSearch.decodeReply(encoded, 1))
                .isInstanceOf(DamagedDataException.class)
                .hasMessageContaining("lists more than");
    }
}
