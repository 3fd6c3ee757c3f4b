package org.veilsearch.gateway.internal;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.web.internal.Refusal;

/** Tells a load balancer, which has no token, whether the gateway can reach its service. */
@RestController
@Tag(name = "Health")
final class HealthRoute {
    static final String PATH = "/health";

    private static final int PATIENCE_SECONDS = 3;

    private final Library library;

    /** Callers share the check that is under way, so a frozen service holds one thread however many ask. */
    private CompletableFuture<Void> check = CompletableFuture.completedFuture(null);

    HealthRoute(Library library) {
        this.library = library;
    }

    @Operation(summary = "Ask whether the service answers the gateway; the status is 503 if not")
    @SecurityRequirements
    @GetMapping(PATH)
    Health health() {
        try {
            sharedCheck().copy().orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
            return new Health("UP");
        } catch (CompletionException e) {
            throw new Refusal(
                    503,
                    "service-failed",
                    "The service does not answer the gateway, or refuses its token; GET /api/collections gives the cause");
        }
    }

    private synchronized CompletableFuture<Void> sharedCheck() {
        if (check.isDone()) {
            check = CompletableFuture.runAsync(library::ping, task -> {
                Thread thread = new Thread(task, "health");
                thread.setDaemon(true);
                thread.start();
            });
        }
        return check;
    }

    record Health(String status) {}
}
