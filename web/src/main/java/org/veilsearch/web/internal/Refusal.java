package org.veilsearch.web.internal;

import java.net.URI;
import org.springframework.http.HttpStatusCode;
import org.springframework.web.ErrorResponseException;
import org.veilsearch.protocol.internal.ErrorCode;

/** A failure as its caller will see it: RFC 9457 problem details, with a {@code code} for programs. */
public final class Refusal extends ErrorResponseException {
    private final String code;

    public Refusal(int status, String code, String detail) {
        super(HttpStatusCode.valueOf(status));
        this.code = code;
        setType(URI.create("urn:veilsearch:problem:" + code));
        setDetail(detail);
        getBody().setProperty("code", code);
    }

    public Refusal(ErrorCode code, String detail) {
        this(code.status(), code.wireName(), detail);
    }

    public static Refusal invalid(String detail) {
        return new Refusal(ErrorCode.INVALID_REQUEST, detail);
    }

    public String code() {
        return code;
    }
}
