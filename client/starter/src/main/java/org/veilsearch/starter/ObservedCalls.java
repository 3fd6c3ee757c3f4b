package org.veilsearch.starter;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.AccessControl;
import org.veilsearch.sdk.ServiceException;

/** Makes an observation of each call on one collection. */
record ObservedCalls(ObservationRegistry registry, String collection, String scheme) {
    static final String NONE = "none";
    private static final Set<String> WITHOUT_WORK =
            Set.of("name", "scheme", "access", "equals", "hashCode", "toString");

    <T, E extends Throwable> T observe(String operation, Observation.CheckedCallable<T, E> call) throws E {
        Observation observation = Observation.createNotStarted("veilsearch.client", registry)
                .contextualName("veilsearch " + operation)
                .lowCardinalityKeyValue("operation", operation)
                .lowCardinalityKeyValue("scheme", scheme)
                .lowCardinalityKeyValue("outcome", "success")
                .highCardinalityKeyValue("collection", collection)
                .start();
        Observation.Scope scope = observation.openScope();
        try {
            return call.call();
        } catch (Throwable e) {
            String outcome = e instanceof ServiceException refusal
                    ? refusal.code()
                    : e.getClass().getSimpleName();
            observation.lowCardinalityKeyValue("outcome", outcome).error(new CallFailedException(outcome));
            throw e;
        } finally {
            scope.close();
            observation.stop();
        }
    }

    <T> T proxy(Class<T> type, T target) {
        return type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new Forwarder(this, target)));
    }

    private record Forwarder(ObservedCalls calls, Object target) implements InvocationHandler {
        @Override
        public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] arguments)
                throws Throwable {
            Object result = WITHOUT_WORK.contains(method.getName())
                    ? forward(method, arguments)
                    : calls.observe(method.getName(), () -> forward(method, arguments));
            return result instanceof AccessControl access ? calls.proxy(AccessControl.class, access) : result;
        }

        /** A collection that is an argument, as in an absorb, must reach the SDK as the SDK's own. */
        private Object forward(Method method, @Nullable Object @Nullable [] arguments) throws Throwable {
            try {
                return method.invoke(
                        target,
                        arguments == null
                                ? new Object[0]
                                : Arrays.stream(arguments)
                                        .map(Forwarder::unwrapped)
                                        .toArray());
            } catch (InvocationTargetException e) {
                throw Objects.requireNonNullElse(e.getCause(), e);
            }
        }

        private static @Nullable Object unwrapped(@Nullable Object argument) {
            return argument != null
                            && Proxy.isProxyClass(argument.getClass())
                            && Proxy.getInvocationHandler(argument) instanceof Forwarder other
                    ? other.target
                    : argument;
        }
    }

    /** Stands for a failure in traces. The real one's message can quote a query or name a document. */
    private static final class CallFailedException extends RuntimeException {
        CallFailedException(String outcome) {
            super(outcome, null, false, false);
        }
    }
}
