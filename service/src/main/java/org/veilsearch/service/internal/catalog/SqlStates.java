package org.veilsearch.service.internal.catalog;

import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads a database's failures by their SQLSTATE, since the driver's messages may quote the URL, and with it a password. */
public final class SqlStates {
    private SqlStates() {}

    /** Recognises a lost connection, a deadlock, a lack of connections or a database that is stopping. */
    public static boolean isTransient(Throwable failure) {
        return causes(failure)
                .anyMatch(cause -> cause instanceof SQLTransientException
                        || String.valueOf(cause.getSQLState()).matches("(08|40|57P|533).*")
                        || "Connection is closed".equals(cause.getMessage()));
    }

    public static boolean isReadOnly(Throwable failure) {
        return causes(failure).anyMatch(cause -> "25006".equals(cause.getSQLState()));
    }

    /** The cause in brackets, and the way out. */
    static String refusalToConnect(Throwable failure) {
        String settings = "; check veilsearch.catalog.url, user and password";
        String state = causes(failure)
                .map(SQLException::getSQLState)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
        return switch (state) {
            case "08001" -> "(it does not answer)" + settings;
            case "08004", "28000", "28P01", "42501" ->
                "(it refuses the user, the password or the connection)" + settings;
            case "3D000" -> "(it has no such database)" + settings;
            case "53300" ->
                "(it has too many connections); raise its max_connections or the user's limit, or lower veilsearch.catalog.connections";
            case "57P03" -> "(it is starting or stopping); start the service again shortly";
            case "", "99999" -> "(the URL is not understood)" + settings;
            default -> "(SQLSTATE " + state + "); see its log";
        };
    }

    private static Stream<SQLException> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(SQLException.class::isInstance)
                .map(SQLException.class::cast);
    }
}
