package org.veilsearch.search;

/** Hears what a request makes an index do, before it does more, and may throw to stop it. */
@FunctionalInterface
public interface WorkLimit {

    /** Adds lists to look up, entries or tokens to go through, and bytes to answer with. */
    void charge(int terms, int candidates, long answerBytes);
}
