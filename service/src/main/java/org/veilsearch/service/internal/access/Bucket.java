package org.veilsearch.service.internal.access;

/** Allows so many a second, and up to a second's worth at once. Thread-safe. */
final class Bucket {
    private final int perSecond;
    private double level;
    private long filledAt = System.nanoTime();

    Bucket(int perSecond) {
        this.perSecond = perSecond;
        this.level = perSecond;
    }

    synchronized boolean take() {
        refill();
        if (level < 1) {
            return false;
        }
        level--;
        return true;
    }

    synchronized boolean isFull() {
        refill();
        return level == perSecond;
    }

    private void refill() {
        long now = System.nanoTime();
        level = Math.min(perSecond, level + (now - filledAt) / 1e9 * perSecond);
        filledAt = now;
    }
}
