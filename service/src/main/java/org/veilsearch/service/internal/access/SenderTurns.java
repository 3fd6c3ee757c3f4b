package org.veilsearch.service.internal.access;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Shares out the threads that senders may hold. A sender is a token at an address, since many may have one invitation.
 * Most threads are kept for senders that have none yet, so those that are slow cannot keep another out.
 */
final class SenderTurns {
    /** A sender's client uploads on up to four threads. */
    private static final int FOR_ONE_SENDER = 8;

    private static final int FOR_ONE_TOKEN = 32;
    /** With so many requests running, only a sender that has none gets another. */
    private static final int CROWDED = 48;
    /** Of Tomcat's 400 threads, this leaves 150 to owners and readers. */
    private static final int FOR_ALL = 250;

    private final Map<List<String>, Integer> running = new HashMap<>();

    /** Returns what ends the turn, or nothing if the sender must wait. */
    synchronized Optional<Runnable> take(String token, String address) {
        List<String> all = List.of();
        List<String> ofToken = List.of(token);
        List<String> ofSender = List.of(token, address);
        if (count(ofSender) >= FOR_ONE_SENDER
                || count(ofToken) >= FOR_ONE_TOKEN
                || count(all) >= (count(ofSender) == 0 ? FOR_ALL : CROWDED)) {
            return Optional.empty();
        }
        List<List<String>> groups = List.of(all, ofToken, ofSender);
        add(groups, 1);
        return Optional.of(() -> add(groups, -1));
    }

    private int count(List<String> group) {
        return running.getOrDefault(group, 0);
    }

    private synchronized void add(List<List<String>> groups, int requests) {
        for (List<String> group : groups) {
            running.merge(group, requests, Integer::sum);
            running.remove(group, 0);
        }
    }
}
