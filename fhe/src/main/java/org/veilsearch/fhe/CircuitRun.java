package org.veilsearch.fhe;

import static org.veilsearch.fhe.Netlist.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One evaluation of a netlist. Threads take batches of ready gates under this object's lock, and run them outside it. */
final class CircuitRun {
    private static final int[] RELEASED = {};

    /** More gain nothing, and a mistyped count should not exhaust the system's threads. */
    private static final int MAX_THREADS = 4 * Runtime.getRuntime().availableProcessors();

    private final GateEngine engine;
    private final Netlist netlist;
    private final int threads;
    private final Schedule schedule;

    /** By signal. A value is released after its last use, so that memory follows the circuit's width. */
    private final int[][] values;

    private final int[] usesLeft;
    private boolean stopped;
    private @Nullable Throwable failure;

    CircuitRun(GateEngine engine, Netlist netlist, List<int[]> inputs, int threads) {
        this.engine = engine;
        this.netlist = netlist;
        this.threads = Math.min(
                Math.min(checkThreads(threads), MAX_THREADS),
                Math.max(1, netlist.nodes().size()));
        this.schedule = new Schedule(netlist);
        this.values = new int[netlist.firstNode() + netlist.nodes().size()][];
        this.usesLeft = new int[values.length];
        values[signal(Netlist.FALSE)] = engine.constant(false);
        for (int i = 0; i < inputs.size(); i++) {
            values[signal(Netlist.input(i))] = inputs.get(i);
        }
        netlist.nodes().forEach(node -> countUses(node.inputs()));
        countUses(netlist.outputs());
    }

    static int checkThreads(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("The number of threads must be at least 1, not " + threads);
        }
        return threads;
    }

    /** The output bits. No helper thread outlives the call. */
    List<int[]> run(Circuit.Progress progress) {
        progress.update(0, netlist.nodes().size());
        List<Thread> helpers = new ArrayList<>();
        try {
            while (helpers.size() < threads - 1) {
                Thread helper = new Thread(() -> work((done, total) -> {}), "veilsearch-fhe-" + helpers.size());
                helper.setUncaughtExceptionHandler((thread, thrown) -> stop(thrown));
                helper.start();
                helpers.add(helper);
            }
            work(progress);
        } finally {
            stop(null);
            helpers.forEach(CircuitRun::join);
        }
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw new IllegalStateException("A thread of the evaluation failed", failure);
        }
        return Arrays.stream(netlist.outputs()).mapToObj(this::use).toList();
    }

    private void work(Circuit.Progress progress) {
        int total = netlist.nodes().size();
        int reported = 0;
        for (Batch batch = take(reported); batch != null; batch = take(reported)) {
            if (!batch.nodes().isEmpty()) {
                finish(batch.nodes(), engine.run(batch.calls()));
            }
            reported = done();
            progress.update(reported, total);
        }
    }

    /** Waits for gates to run, or for news to report, which is an empty batch. Null ends the thread's work. */
    private synchronized @Nullable Batch take(int reported) {
        while (!stopped && reported < netlist.nodes().size()) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("The evaluation was interrupted");
            }
            List<Integer> nodes = schedule.take(threads);
            if (!nodes.isEmpty() || schedule.done() > reported) {
                return new Batch(nodes, nodes.stream().map(this::call).toList());
            }
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        return null;
    }

    private synchronized void finish(List<Integer> nodes, List<int[]> outputs) {
        for (int i = 0; i < nodes.size(); i++) {
            values[netlist.firstNode() + nodes.get(i)] = outputs.get(i);
            schedule.finish(nodes.get(i));
        }
        notifyAll();
    }

    private synchronized int done() {
        return schedule.done();
    }

    private synchronized void stop(@Nullable Throwable cause) {
        stopped = true;
        if (failure == null) {
            failure = cause;
        }
        notifyAll();
    }

    private GateEngine.Call call(int index) {
        Netlist.Node node = netlist.nodes().get(index);
        return new GateEngine.Call(
                node.gate(), Arrays.stream(node.inputs()).mapToObj(this::use).toList());
    }

    private int[] use(int literal) {
        int[] value = values[signal(literal)];
        if (--usesLeft[signal(literal)] == 0) {
            values[signal(literal)] = RELEASED;
        }
        return Netlist.isNegated(literal) ? engine.not(value) : value;
    }

    private void countUses(int[] literals) {
        Arrays.stream(literals).forEach(literal -> usesLeft[signal(literal)]++);
    }

    /** A stopped helper has at most one batch to end, so an interrupt can wait for it. */
    private static void join(Thread helper) {
        boolean interrupted = false;
        while (helper.isAlive()) {
            try {
                helper.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private record Batch(List<Integer> nodes, List<GateEngine.Call> calls) {}
}
