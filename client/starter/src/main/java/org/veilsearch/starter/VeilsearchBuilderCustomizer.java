package org.veilsearch.starter;

import org.veilsearch.sdk.Veilsearch;

/** A bean that changes the client's builder after the {@code veilsearch.*} properties have. Several run by their {@code @Order}. */
@FunctionalInterface
public interface VeilsearchBuilderCustomizer {
    /** Use {@link Veilsearch.Builder#adjustConnection} to keep the connection's properties. */
    void customize(Veilsearch.Builder builder);
}
