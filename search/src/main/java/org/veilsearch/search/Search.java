package org.veilsearch.search;

import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The owner's side of one search, as an exchange of messages with an index. Not thread-safe.
 *
 * <pre>{@code
 * while (!search.isDone()) {
 *     search.accept(index.answer(search.request()));
 * }
 * }</pre>
 *
 * @param <R> what the search finds
 */
public final class Search<R> {
    private Step<R> step;

    Search(Step<R> first) {
        this.step = first;
    }

    /** Whether the {@link #result} is ready. */
    public boolean isDone() {
        return step instanceof Done;
    }

    /** The message to send next. */
    public byte[] request() {
        return pending().request.clone();
    }

    /**
     * Takes the index's answer to the last request.
     *
     * @throws org.veilsearch.core.DamagedDataException if it is not an answer that the right index could give
     */
    public void accept(byte[] answer) {
        step = pending().next.apply(answer);
    }

    /** What the search found, once it {@link #isDone}. */
    public R result() {
        if (step instanceof Done<R> done) {
            return done.result;
        }
        throw new IllegalStateException("The search needs more answers");
    }

    /** Exchanges all the messages with a server, such as {@code index::answer}. */
    public R run(UnaryOperator<byte[]> server) {
        while (!isDone()) {
            accept(server.apply(request()));
        }
        return result();
    }

    private Ask<R> pending() {
        if (step instanceof Ask<R> ask) {
            return ask;
        }
        throw new IllegalStateException("The search is done");
    }

    sealed interface Step<R> {}

    record Ask<R>(byte[] request, Function<byte[], Step<R>> next) implements Step<R> {}

    record Done<R>(R result) implements Step<R> {}
}
