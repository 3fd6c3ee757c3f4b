package org.veilsearch.gateway.internal;

/** A failure, as problem details will show it. */
final class Refusal extends RuntimeException {
    final int status;
    final String code;

    Refusal(int status, String code, String detail) {
        super(detail);
        this.status = status;
        this.code = code;
    }

    static Refusal invalid(String detail) {
        return new Refusal(400, "invalid-request", detail);
    }

    static Refusal forbidden(String detail) {
        return new Refusal(403, "forbidden", detail);
    }
}
