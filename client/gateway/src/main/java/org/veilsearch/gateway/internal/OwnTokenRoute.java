package org.veilsearch.gateway.internal;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RestController;

/** Tells any caller what its own token allows, so that a page need not offer what must fail. */
@RestController
@Tag(name = "Tokens")
record OwnTokenRoute() {

    @Operation(summary = "Describe the caller's own token; an empty list of collections means all")
    @GetMapping("/api/token")
    Permit describeToken(@RequestAttribute(TokenCheck.PERMIT) Permit permit) {
        return permit;
    }
}
