package org.veilsearch.starter.internal;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Stops the application, and says what to set. */
final class WrongSettingException extends RuntimeException {
    private final String problem;
    private final String action;

    WrongSettingException(String problem, String action) {
        super(problem + ". " + action);
        this.problem = problem;
        this.action = action;
    }

    /** A placeholder counts as no value, because Spring leaves one as it is when its variable is unset. */
    static <T> T required(@Nullable T value, String property, String what) {
        if (value == null || value.toString().matches("\\s*|\\$\\{[^}]*}")) {
            throw new WrongSettingException(
                    "The Veilsearch client has no " + property, "Set veilsearch." + property + " to " + what);
        }
        return value;
    }

    /** Has Spring Boot print the problem and the action in place of a stack trace. */
    static final class Analyzer extends AbstractFailureAnalyzer<WrongSettingException> {
        @Override
        protected FailureAnalysis analyze(Throwable failure, WrongSettingException cause) {
            return new FailureAnalysis(cause.problem, cause.action, cause);
        }
    }
}
