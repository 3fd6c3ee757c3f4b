package org.veilsearch.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UploadDateTest extends WithGateway {
    @Test
    void anUploadsDateHoldsForTheFilesThatHaveNone() {
        create("compact");
        String file = part("file", "a.txt", "gas");
        String mail = part("file", "b.eml", "Date: 1 May 2001 16:30:00 +0000\n\ngas");
        String date = part("date", null, "2019-03-05T10:00:00+01:00");
        assertProblem(upload(main, "", file, part("date", null, "5.3.2019")), 400, "invalid-request");
        assertProblem(upload(main, "", file, date, date), 400, "invalid-request");
        json(upload(main, "", file, mail, date), 201);
        assertThat(search("q=gas")
                        .get("hits")
                        .valueStream()
                        .map(hit -> hit.get("name").asString() + " "
                                + hit.get("date").asString()))
                .containsExactlyInAnyOrder("a.txt 2019-03-05T09:00:00Z", "b.eml 2001-05-01T16:30:00Z");
    }
}
