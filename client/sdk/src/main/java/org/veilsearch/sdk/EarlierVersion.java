package org.veilsearch.sdk;

import java.time.Instant;

/**
 * A document that was replaced, or whose source vanished. No search finds it and no recipient reaches it, but its owner can
 * {@linkplain DocumentCollection#get get} or {@linkplain DocumentCollection#remove remove} it by its id.
 *
 * @param document what described it last
 * @param replacedAt when the service says that it became an earlier version
 */
public record EarlierVersion(DocumentInfo document, Instant replacedAt) {}
