package org.veilsearch.gateway.internal;

import java.util.List;
import org.veilsearch.sdk.Query;
import org.veilsearch.web.internal.Refusal;

/** Reads the parameters that say which documents are meant. */
final class Queries {
    static final String ANY = "Reads `q` as free text: any of its words, in any inflection. Only `compact` can.";
    static final String FILTER = "A query that the hits must match too. It can go with `any`.";
    static final String FIELD =
            "`NAME=VALUE`: a field's whole value that the hits must have, in which nothing is syntax.";

    private Queries() {}

    static Query typed(String q, boolean any) {
        return any ? Query.any(q) : Query.parse(q);
    }

    static Query narrowed(Query typed, String filter, List<String> fields) {
        Query query = filter.isBlank() ? typed : typed.and(Query.parse(filter));
        for (String field : fields) {
            String[] nameAndValue = field.split("=", 2);
            if (nameAndValue.length < 2) {
                throw Refusal.invalid("The parameter field has no '='; give a name and a value, such as status=open");
            }
            query = query.and(JsonFields.checked(() -> Query.field(nameAndValue[0], nameAndValue[1])));
        }
        return query;
    }
}
