package org.veilsearch.search.internal.ranked;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;

/**
 * One version of a forest: a number of slots, and which of them count. Only the leaves are stored. A sum is derived when
 * it is needed, and cached with the slots that it covers, so a stale, torn or missing one is never used. One that is a
 * few leaves out of date is brought up to date by adding and subtracting them. Thread-safe.
 */
public final class Forest {
    private static final Format CACHED = new Format("RSUM", 1, "cached sum");
    private static final Pattern CACHED_NAME = Pattern.compile("[a-z]+-(\\d)-(\\d{1,9})");
    private static final int MAX_LEAVES_IN_UPDATE = 3;

    private final Evaluator evaluator;
    private final Shape shape;
    private final Storage storage;
    private final int slots;
    private final BitSet live;
    private final long[] fingerprints;

    /** The fingerprints are those of at least the live slots. Nothing may change them, or the set. */
    public Forest(Evaluator evaluator, Storage storage, int slots, BitSet live, long[] fingerprints) {
        this.evaluator = evaluator;
        this.shape = evaluator.shape();
        this.storage = storage;
        this.slots = slots;
        this.live = live;
        this.fingerprints = fingerprints;
    }

    /** Of a leaf, from its SHA-256. It tells a cache from before a restore, when a slot had another leaf. */
    public static long fingerprint(byte[] hash) {
        return ByteBuffer.wrap(hash).getLong();
    }

    /** Names the leaves of some slots, so that both sides can see that they mean the same ones. */
    public static byte[] digest(BitSet slots, long[] fingerprints) {
        ByteBuffer all = ByteBuffer.allocate(Long.BYTES * slots.cardinality());
        slots.stream().forEach(slot -> all.putLong(fingerprints[slot]));
        return Primitives.sha256().digest(all.array());
    }

    public int slots() {
        return slots;
    }

    public void prepareAll() {
        for (int level = 0; level <= shape.topLevel() && !Thread.currentThread().isInterrupted(); level++) {
            shape.groups(level, slots).stream()
                    .takeWhile(group -> !Thread.currentThread().isInterrupted())
                    .forEach(group -> evaluator.prepare(this, group));
        }
    }

    /** Whether a name in the cache is that of a group in which no slot counts, so that this version never reads it. */
    public boolean isObsolete(String cachedName) {
        Matcher name = CACHED_NAME.matcher(cachedName);
        if (!name.matches()) {
            return false;
        }
        Group group = new Group(Integer.parseInt(name.group(1)), Integer.parseInt(name.group(2)));
        return group.level() <= shape.topLevel() && isEmpty(group);
    }

    boolean isEmpty(Group group) {
        return shape.size(group, slots) == 0 || covered(group).isEmpty();
    }

    /** The group's entries, each empty if no slot below it counts. */
    List<Optional<byte[]>> entries(Group group) {
        IntStream indexes = IntStream.range(0, shape.size(group, slots)).map(i -> group.index() * shape.fanOut() + i);
        if (group.level() > 0) {
            return indexes.mapToObj(index -> sum(new Group(group.level() - 1, index)))
                    .toList();
        }
        int[] wanted = indexes.toArray();
        Map<Integer, byte[]> leaves =
                storage.leaves(Arrays.stream(wanted).filter(live::get).toArray());
        return Arrays.stream(wanted)
                .mapToObj(slot -> {
                    if (live.get(slot) && !leaves.containsKey(slot)) {
                        throw new VeilsearchException("The query's version of the index is gone; search again");
                    }
                    return Optional.ofNullable(leaves.get(slot));
                })
                .toList();
    }

    /** Something computed from a group's slots: cached, updated from the cache if that is quick, or built. */
    byte[] derive(String kind, Group group, Supplier<byte[]> build, @Nullable Update update) {
        String name = kind + "-" + group.level() + "-" + group.index();
        int first = group.index() * shape.span(group.level() + 1);
        BitSet covered = covered(group);
        long fingerprint =
                covered.stream().mapToLong(slot -> fingerprints[first + slot]).sum();
        Optional<Cached> cached = storage.cached(name).flatMap(Cached::decode);
        if (cached.isPresent() && cached.get().covered.equals(covered) && cached.get().fingerprint == fingerprint) {
            return cached.get().value;
        }
        byte[] value = cached.flatMap(
                        old -> update == null ? Optional.empty() : update(old, first, covered, fingerprint, update))
                .orElseGet(build);
        storage.cache(
                name,
                CACHED.encoder()
                        .bytes(covered.toByteArray())
                        .i64(fingerprint)
                        .bytes(value)
                        .finishWithChecksum());
        return value;
    }

    private Optional<byte[]> sum(Group group) {
        if (isEmpty(group)) {
            return Optional.empty();
        }
        return Optional.of(derive(
                "sum",
                group,
                () -> evaluator.sum(
                        entries(group).stream().flatMap(Optional::stream).toList(), List.of()),
                (old, offset, leaf, added) -> added
                        ? evaluator.sum(List.of(old, leaf), List.of())
                        : evaluator.sum(List.of(old), List.of(leaf))));
    }

    private BitSet covered(Group group) {
        int span = shape.span(group.level() + 1);
        return live.get(group.index() * span, Math.min(slots, (group.index() + 1) * span));
    }

    private Optional<byte[]> update(Cached old, int first, BitSet covered, long fingerprint, Update update) {
        BitSet changed = (BitSet) covered.clone();
        changed.xor(old.covered);
        if (changed.cardinality() > MAX_LEAVES_IN_UPDATE) {
            return Optional.empty();
        }
        Map<Integer, byte[]> leaves =
                storage.leaves(changed.stream().map(offset -> first + offset).toArray());
        long reached = old.fingerprint;
        for (Map.Entry<Integer, byte[]> leaf : leaves.entrySet()) {
            reached += (live.get(leaf.getKey()) ? 1 : -1)
                    * fingerprint(Primitives.sha256().digest(leaf.getValue()));
        }
        if (leaves.size() < changed.cardinality() || reached != fingerprint) {
            return Optional.empty();
        }
        byte[] value = old.value;
        for (Map.Entry<Integer, byte[]> leaf : leaves.entrySet()) {
            value = update.apply(value, leaf.getKey() - first, leaf.getValue(), live.get(leaf.getKey()));
        }
        return Optional.of(value);
    }

    /** Where a forest lives. */
    public interface Storage {
        /** Those of the slots' indexes that are still stored, removed or not. */
        Map<Integer, byte[]> leaves(int[] slots);

        Optional<byte[]> cached(String name);

        /** It may be forgotten at any time. */
        void cache(String name, byte[] bytes);
    }

    /** Adds or subtracts the leaf at an offset from its group's first slot. */
    interface Update {
        byte[] apply(byte[] old, int offset, byte[] leaf, boolean added);
    }

    private record Cached(BitSet covered, long fingerprint, byte[] value) {
        static Optional<Cached> decode(byte[] bytes) {
            try {
                return Optional.of(CACHED.decodeWithChecksum(
                        bytes, in -> new Cached(BitSet.valueOf(in.bytes()), in.i64(), in.bytes())));
            } catch (DamagedDataException | NewerFormatException e) {
                return Optional.empty();
            }
        }
    }
}
