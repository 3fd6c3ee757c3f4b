package org.veilsearch.sdk.internal.document;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Document;

/**
 * Decides for each document of one add whether it is new, changed or unchanged, and reports each exactly once, when its
 * outcome is durable.
 */
public final class Admission {
    private final @Nullable SecretBytes identityKey;
    private final Known atStart;
    private final Supplier<Known> latest;
    private final boolean replaceByName;
    private final Outcomes outcomes;

    /** What is admitted and not yet settled: the newest document of each identity, and all by id. */
    private final Map<String, Pending> byIdentity = new HashMap<>();

    private final Map<String, Pending> byId = new HashMap<>();

    /** The older documents that this add replaces by name, and those whose own source it has. */
    private final Set<String> replaced = new HashSet<>();

    private final Set<String> kept = new HashSet<>();

    /** Without an identity key, every document is new. */
    public Admission(@Nullable SecretBytes identityKey, Supplier<Known> latest, AddOptions options, Outcomes outcomes) {
        this.identityKey = identityKey;
        this.atStart = latest.get();
        this.latest = latest;
        this.replaceByName = options.replaceByName();
        this.outcomes = outcomes;
    }

    /** Gives the uploader those that need storing, and waits for them. */
    public void run(Iterable<Document> documents, Uploader<?> uploader) {
        for (Document document : documents) {
            try {
                admit(Incoming.read(document, identityKey)).ifPresent(uploader::add);
            } catch (NotStored e) {
                outcomes.failed(document.name(), e.problem());
            }
        }
        uploader.drain();
    }

    /** The id of the document that this one replaces by its name, if any. */
    public Optional<String> namesake(Summary document) {
        return Optional.ofNullable(requireNonNull(byId.get(document.id())).namesake);
    }

    public void stored(Summary document, boolean replaced) {
        outcomes.stored(document, replaced);
        settle(document).forEach(twin -> outcomes.unchanged(twin, document.id()));
    }

    /** Another writer stored the same meanwhile. */
    public void storedElsewhere(Summary document, String id) {
        outcomes.unchanged(document.name(), id);
        settle(document).forEach(twin -> outcomes.unchanged(twin, id));
    }

    public void failed(Summary document, String problem) {
        outcomes.failed(document.name(), problem);
        settle(document).forEach(twin -> outcomes.failed(twin, problem));
    }

    private Optional<Incoming> admit(Incoming incoming) {
        Summary document = incoming.summary();
        Pending earlier = byIdentity.get(document.identity());
        if (earlier != null && document.addsNothingTo(earlier.document)) {
            earlier.twins.add(document.name());
            return Optional.empty();
        }
        Optional<Summary> old = earlier == null ? latest.get().withIdentity(document.identity()) : Optional.empty();
        String namesake = null;
        if (old.isPresent() && !replaced.contains(old.get().id())) {
            kept.add(old.get().id());
            if (document.addsNothingTo(old.get())) {
                outcomes.unchanged(document.name(), old.get().id());
                return Optional.empty();
            }
        } else if (replaceByName && earlier == null && !incoming.document().isKnownByContent()) {
            namesake = claimNamesake(document.name()).orElse(null);
        }
        Pending pending = new Pending(document, namesake, new ArrayList<>());
        byIdentity.put(document.identity(), pending);
        byId.put(document.id(), pending);
        return Optional.of(incoming);
    }

    /** Two documents of one add never replace each other, nor both the same one. */
    private Optional<String> claimNamesake(String name) {
        List<Summary> namesakes = atStart.withName(name);
        if (namesakes.size() > 1) {
            throw new NotStored(
                    "it could replace any of %s; remove the one that it stands for, and add it without replacing"
                            .formatted(namesakes.stream().map(Summary::id).collect(Collectors.joining(", "))));
        }
        return namesakes.stream().findFirst().map(Summary::id).filter(old -> !kept.contains(old) && replaced.add(old));
    }

    /** Returns the names of the identical documents that waited for this one. */
    private List<String> settle(Summary document) {
        Pending pending = requireNonNull(byId.remove(document.id()));
        byIdentity.remove(document.identity(), pending);
        return pending.twins;
    }

    private record Pending(Summary document, @Nullable String namesake, List<String> twins) {}
}
