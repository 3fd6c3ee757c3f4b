package org.veilsearch.service.internal.access;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Shares out the threads that senders, or recipients, may hold. One outsider is a token at an address, since many may
 * have one invitation. Most threads are kept for those that have none yet, so the slow cannot keep another out.
 */
final class OutsiderTurns {
    private static final int FOR_ONE_TOKEN = 32;
    /** With so many requests running, only an outsider that has none gets another. */
    private static final int CROWDED = 48;

    private final int forOne;
    private final int forAll;
    private final Map<List<String>, Integer> running = new HashMap<>();

    private OutsiderTurns(int forOne, int forAll) {
        this.forOne = forOne;
        this.forAll = forAll;
    }

    /** A sender's client uploads on up to four threads. */
    static OutsiderTurns ofSenders() {
        return new OutsiderTurns(8, 250);
    }

    /** A recipient may run a gateway for many users. Of Tomcat's 500 threads, this and the senders leave 150 to owners. */
    static OutsiderTurns ofRecipients() {
        return new OutsiderTurns(FOR_ONE_TOKEN, 100);
    }

    /** Returns what ends the turn, or nothing if the outsider must wait. */
    synchronized Optional<Runnable> take(String token, String address) {
        List<String> all = List.of();
        List<String> ofToken = List.of(token);
        List<String> ofOne = List.of(token, address);
        if (count(ofOne) >= forOne
                || count(ofToken) >= FOR_ONE_TOKEN
                || count(all) >= (count(ofOne) == 0 ? forAll : CROWDED)) {
            return Optional.empty();
        }
        List<List<String>> groups = List.of(all, ofToken, ofOne);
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
