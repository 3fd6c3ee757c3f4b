package org.veilsearch.examples.notes;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.veilsearch.testkit.VeilsearchTest;

@SpringBootTest
@VeilsearchTest
class NotesTest {
    @Test
    void aCustomerFindsOnlyTheirOwnNotes(@Autowired NotesController notes) {
        notes.store("acme", "visit", "The turbine hums");
        assertThat(notes.search("acme", "turbine")).hasSize(1);
        assertThat(notes.search("globex", "turbine")).isEmpty();
    }
}
