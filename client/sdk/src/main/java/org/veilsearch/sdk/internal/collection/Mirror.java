package org.veilsearch.sdk.internal.collection;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.MoveMessages;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.internal.add.AddTarget;
import org.veilsearch.sdk.internal.document.Copies;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.Pin;
import org.veilsearch.sdk.internal.document.Tally;
import org.veilsearch.sdk.internal.http.AdminApi;

/**
 * Makes one collection hold the same documents and earlier versions as another, each under a new key. It compares the two
 * by their content and keeps no notes, so it goes on from wherever an earlier attempt stopped. Plaintext is only in memory.
 */
public final class Mirror {
    private static final int STAMPS_PER_REQUEST = 10_000;
    private static final int PROBLEMS_SHOWN = 3;

    private final Side source;
    private final Side copy;
    private final AdminApi service;
    private final ProgressListener listener;
    /** Whether the copy's originals are read along with its records: after a verification, which reads them all. */
    private boolean checksOriginals;

    private boolean verified;

    public Mirror(DocumentCollection source, DocumentCollection copy, AdminApi service, ProgressListener listener) {
        this.source = new Side((BaseCollection) source);
        this.copy = new Side((BaseCollection) copy);
        this.service = service;
        this.listener = listener;
    }

    /** Copies what is missing, and reads it back. Returns the number of live documents, unless the two still differ. */
    public OptionalLong run() {
        // An inbox's version that was uploaded but not yet put aside counts as a surplus live document, and goes first.
        List<Pin> live = source.collection.pins();
        boolean same = level(live, copy.collection::pins, false);
        same &= level(source.versions(), copy::versions, true);
        return same && (verified || verify()) ? OptionalLong.of(live.size()) : OptionalLong.empty();
    }

    /** After a first failure, the next run replaces the damaged documents. A second ends the attempt. */
    private boolean verify() {
        copy.collection.purge();
        Report report = copy.collection.verify(listener);
        verified = report.problems().isEmpty();
        if (!verified && checksOriginals) {
            requireNone(report, "its copy does not verify; check the service");
        } else if (!verified) {
            copy.likenesses.clear();
        }
        checksOriginals = true;
        return verified;
    }

    private boolean level(List<Pin> wanted, Supplier<List<Pin>> held, boolean versions) {
        Tally failures = new Tally();
        source.read(wanted, false, failures);
        requireNone(failures, "not all of it can be read; mend or remove those documents");
        Pairing before = pair(wanted, held.get());
        if (!before.surplus.isEmpty()) {
            copy.collection.remove(before.surplus);
        }
        if (!before.missing.isEmpty()) {
            copy.collection.writeWith(target -> transfer(before.missing, target, versions, failures));
            requireNone(failures, "not all of it can be copied; mend or remove those documents");
        }
        Pairing after = pair(wanted, held.get());
        if (!versions && copy.collection.scheme().isInbox()) {
            stamp(after.originals);
        }
        return after.missing.isEmpty() && after.surplus.isEmpty();
    }

    private <P> void transfer(List<Pin> missing, AddTarget<P> target, boolean versions, Tally failures) {
        boolean indexes = !versions && !copy.collection.scheme().isInbox();
        CopyWriter<P> writer =
                new CopyWriter<>(target, indexes, failures, uploaded -> stamp(versions ? uploaded : Map.of()));
        DocumentReader reader = source.collection.reader;
        long done = 0;
        for (Iterator<DocumentReader.Fetched> all = reader.fetchInOrder(missing, true); all.hasNext(); ) {
            DocumentReader.Fetched fetched = all.next();
            Optional<Incoming> next = Optional.empty();
            try {
                if (fetched.fate() != DocumentReader.Fate.MISSING) {
                    next = Optional.of(Copies.of(fetched.require(), reader));
                }
            } catch (DamagedDataException | NewerFormatException e) {
                failures.report(fetched.id().hex(), e);
            }
            next.ifPresent(incoming -> writer.add(incoming, fetched.id()));
            listener.progress(++done, missing.size());
        }
        writer.finish();
    }

    /** A document of the copy that cannot be read is like no other, and so is replaced. */
    private Pairing pair(List<Pin> wanted, List<Pin> held) {
        copy.read(held, checksOriginals, new Tally());
        Map<String, Deque<DocumentId>> unpaired = new HashMap<>();
        held.forEach(
                pin -> unpaired.computeIfAbsent(copy.likenesses.getOrDefault(pin, ""), unused -> new ArrayDeque<>())
                        .add(pin.id()));
        List<Pin> missing = new ArrayList<>();
        Map<DocumentId, DocumentId> originals = new HashMap<>();
        for (Pin pin : wanted) {
            Optional.ofNullable(unpaired.get(source.likenesses.get(pin)))
                    .map(Deque::poll)
                    .ifPresentOrElse(twin -> originals.put(twin, pin.id()), () -> missing.add(pin));
        }
        return new Pairing(
                originals,
                missing,
                unpaired.values().stream()
                        .flatMap(Deque::stream)
                        .map(DocumentId::hex)
                        .toList());
    }

    private void stamp(Map<DocumentId, DocumentId> originals) {
        List<Map.Entry<DocumentId, DocumentId>> all = List.copyOf(originals.entrySet());
        for (int from = 0; from < all.size(); from += STAMPS_PER_REQUEST) {
            Map<String, String> some = all.subList(from, Math.min(all.size(), from + STAMPS_PER_REQUEST)).stream()
                    .collect(Collectors.toMap(
                            pair -> pair.getKey().hex(), pair -> pair.getValue().hex()));
            service.copyStamps(copy.id(), new MoveMessages.Stamps(source.id().hex(), some));
        }
    }

    private void requireNone(Report report, String cause) {
        List<String> problems = report.problems();
        if (!problems.isEmpty()) {
            throw new DamagedDataException(
                    "'%s' stays as it was, because %s, and try again. Of %s problems, the first are: %s"
                            .formatted(
                                    source.collection.name(),
                                    cause,
                                    problems.size(),
                                    String.join(
                                            " | ", problems.subList(0, Math.min(PROBLEMS_SHOWN, problems.size())))));
        }
    }

    /** The documents of the copy that have an original, the originals that have no copy, and the copies that have none. */
    private record Pairing(Map<DocumentId, DocumentId> originals, List<Pin> missing, List<String> surplus) {}

    /** One of the two collections, and the likeness of each document that has been read. */
    private static final class Side {
        private final BaseCollection collection;
        private final Map<Pin, String> likenesses = new HashMap<>();

        Side(BaseCollection collection) {
            this.collection = collection;
        }

        CollectionId id() {
            return collection.access.profile().id();
        }

        List<Pin> versions() {
            return List.copyOf(new EarlierVersions(collection.access, collection.reader)
                    .pins()
                    .values());
        }

        /** Reads the documents that it has not read yet. */
        void read(List<Pin> pins, boolean withOriginals, Tally failures) {
            Map<DocumentId, Pin> unread = pins.stream()
                    .filter(pin -> !likenesses.containsKey(pin))
                    .collect(Collectors.toMap(Pin::id, pin -> pin));
            failures.add(collection.reader.visit(unread.values(), true, document -> {
                if (withOriginals) {
                    collection.reader.checkOriginal(document);
                }
                likenesses.put(requireNonNull(unread.get(document.summary().documentId())), Copies.likeness(document));
            }));
        }
    }
}
