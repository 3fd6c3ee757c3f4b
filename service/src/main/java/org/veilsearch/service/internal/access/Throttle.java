package org.veilsearch.service.internal.access;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.springframework.stereotype.Component;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;

/** Bounds each token's rate, and the threads that senders and searches can hold, so that others always get one. */
@Component
public final class Throttle {
    /** A sender's client uploads on up to four threads. */
    private static final int FOR_ONE_SENDER = 8;
    /** Of Tomcat's 200. */
    private static final int FOR_ALL_SENDERS = 48;

    private final Settings.Bounds limits;
    private final Map<String, Holder> holders = new ConcurrentHashMap<>();
    private final Semaphore senders = new Semaphore(FOR_ALL_SENDERS);
    private final Semaphore searches;

    Throttle(Settings settings) {
        this.limits = settings.limits();
        this.searches = new Semaphore(limits.searches());
    }

    public void forgetIdle() {
        holders.values().removeIf(holder -> holder.rate.isFull() && holder.running.availablePermits() == holder.most);
    }

    /** Returns what to run when the request is done. */
    Runnable admit(Caller caller, boolean sender, boolean search) {
        // No token but the admin's can take every search.
        int most = sender ? FOR_ONE_SENDER : caller.admin() ? limits.searches() : Math.max(1, limits.searches() / 2);
        int rate = sender ? limits.senderRate() : limits.rate();
        Holder holder = holders.computeIfAbsent(
                sender + caller.id(), id -> new Holder(new Bucket(rate), most, new Semaphore(most)));
        if (!holder.rate.take()) {
            throw ServiceException.busy("This token may make " + rate + " requests a second");
        }
        List<Semaphore> taken = new ArrayList<>();
        Runnable release = () -> taken.forEach(Semaphore::release);
        for (Semaphore needed : sender
                ? List.of(holder.running, senders)
                : search ? List.of(holder.running, searches) : List.<Semaphore>of()) {
            if (!needed.tryAcquire()) {
                release.run();
                throw ServiceException.busy(sender ? "Too many uploads are running" : "Too many searches are running");
            }
            taken.add(needed);
        }
        return release;
    }

    private record Holder(Bucket rate, int most, Semaphore running) {}
}
