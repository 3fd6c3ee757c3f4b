package org.veilsearch.search.internal.ranked;

/** The entries of a level whose sum is the entry of this index on the level above. The paper calls them a node. */
public record Group(int level, int index) {}
