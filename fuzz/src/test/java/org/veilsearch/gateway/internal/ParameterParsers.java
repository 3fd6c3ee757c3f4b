package org.veilsearch.gateway.internal;

import java.util.List;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.sdk.Query;
import org.veilsearch.web.internal.Refusal;

/** The values that the gateway takes apart itself. Any failure but a refusal would be answered with status 500. */
public final class ParameterParsers {
    private ParameterParsers() {}

    public static List<Parser> all() {
        return List.of(
                Parser.ofText(
                        "gfld",
                        field -> Parser.refusing(
                                Refusal.class, () -> Queries.narrowed(Query.parse("gas"), "", List.of(field))),
                        "status=open",
                        "note=a=b"),
                Parser.ofText(
                        "gdat",
                        date -> Parser.refusing(Refusal.class, () -> JsonFields.instantOf(date)),
                        "2001-05-13T10:00:00.5+02:00"));
    }
}
