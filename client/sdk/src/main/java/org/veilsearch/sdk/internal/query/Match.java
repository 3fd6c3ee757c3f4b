package org.veilsearch.sdk.internal.query;

/**
 * A place in a text that is worth highlighting.
 *
 * @param leaf numbers the word, prefix or phrase that matches there, from 0
 */
record Match(int start, int end, int leaf) {}
