package org.veilsearch.sdk;

/**
 * What a collection's earlier versions take.
 *
 * @param count how many there are
 * @param bytes their storage on the service
 */
public record VersionUsage(long count, long bytes) {}
