package org.veilsearch.web.internal;

import java.util.Arrays;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.core.NestedExceptionUtils;
import org.veilsearch.core.VeilsearchException;

/**
 * Turns a failure to start into one line that names the setting, and never its value, which may be a secret.
 *
 * @param server "service" or "gateway"
 * @param suspects what its user should check when the cause is unknown
 * @param unknownSettingAdvice how its user finds the settings that exist
 */
public record StartFailures(String server, String suspects, String unknownSettingAdvice) {
    public VeilsearchException explain(RuntimeException failure) {
        String reason = String.valueOf(
                        NestedExceptionUtils.getMostSpecificCause(failure).getMessage())
                .lines()
                .findFirst()
                .orElse("");
        String message = "The " + server + " cannot start: " + reason + "; check " + suspects;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof VeilsearchException clear) {
                return clear;
            } else if (cause instanceof PortInUseException busy) {
                message = "Port " + busy.getPort() + " is in use; stop what listens there, or choose another port";
            } else if (cause instanceof java.net.BindException && !message.startsWith("Port ")) {
                message = "The " + server + " cannot listen: " + reason + "; check server.address and server.port";
            } else if (cause instanceof UnboundConfigurationPropertiesException unknown) {
                message = "There is no setting "
                        + unknown.getUnboundProperties().iterator().next().getName()
                        + "; " + unknownSettingAdvice;
            } else if (cause instanceof BindException wrong) {
                message = "The setting " + wrong.getName()
                        + " has the wrong form; give a number, a size such as 64MB or a time such as 30s, as it needs";
            } else if (Arrays.stream(cause.getStackTrace())
                    .anyMatch(frame -> frame.getClassName().matches(".*(\\.ssl\\.|Ssl).*"))) {
                message = "TLS cannot be set up: " + reason
                        + "; check server.ssl.certificate and server.ssl.certificate-private-key";
            }
        }
        return new VeilsearchException(message, failure);
    }
}
