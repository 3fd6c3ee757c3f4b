package org.veilsearch.gateway.internal;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Lists and deletes earlier versions. Like a grant's recipient, a token that can only read does not reach them. */
@RestController
@RequestMapping("/api/collections/{collection}/versions")
@Tag(name = "Documents")
record VersionRoutes(Library library) {
    @Operation(summary = "List the earlier versions, latest first; each id downloads and removes as a document's does")
    @GetMapping
    List<Answers.Version> listVersions(
            @RequestAttribute(TokenCheck.PERMIT) Permit permit, @PathVariable String collection) {
        permit.require(collection, true);
        return library.open(collection).versions().stream()
                .map(Answers.Version::of)
                .toList();
    }

    @Operation(summary = "Delete all earlier versions, for good")
    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void purgeVersions(@PathVariable String collection) {
        library.open(collection).purgeVersions();
    }
}
