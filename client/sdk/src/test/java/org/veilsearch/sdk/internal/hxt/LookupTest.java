package org.veilsearch.sdk.internal.hxt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.veilsearch.core.DamagedDataException;

class LookupTest {
    @Test
    void anIndexCannotNameADocumentOutsideEverySegment() {
        int last = ListFormat.MAX_DOCUMENTS - 1;
        assertThat(Lookup.setOf(new int[] {0, last}).stream()).containsExactly(0, last);
        for (int number : new int[] {-1, last + 1, Integer.MAX_VALUE}) {
            assertThatThrownBy(() -> Lookup.setOf(new int[] {number})).isInstanceOf(DamagedDataException.class);
        }
    }
}
