package org.veilsearch.service.internal.web;

import io.swagger.v3.oas.annotations.Operation;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.Messages;

@RestController
record ProtocolRoutes() {
    @Operation(summary = "Get the protocol's version, by which a client sees that the service is too old for it")
    @GetMapping("/v1/protocol")
    Messages.Protocol getProtocol() {
        return Messages.Protocol.LATEST;
    }
}
