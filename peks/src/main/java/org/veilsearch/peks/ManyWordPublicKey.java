package org.veilsearch.peks;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;

/** The senders' key, which makes many-word tags. Whoever also holds a trapdoor can find its keyword by tagging guesses. */
public final class ManyWordPublicKey {
    private static final Format FORMAT = new Format("MWPK", 1, "many-word public key");

    private final WidePublicLattice lattice;

    ManyWordPublicKey(WidePublicLattice lattice) {
        this.lattice = lattice;
    }

    /** Reads what {@link #encode} wrote. */
    public static ManyWordPublicKey decode(byte[] encoded) {
        return new ManyWordPublicKey(FORMAT.decodeWithChecksum(encoded, WidePublicLattice::read));
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return lattice.writeTo(FORMAT.encoder()).finishWithChecksum();
    }

    /**
     * Fresh tags for one document: one for each 2,048 distinct keywords, and at least one. Their size shows the number of
     * keywords within a factor of two.
     *
     * @throws IllegalArgumentException for more than {@link ManyWordTag#MAX_DOCUMENT_KEYWORDS} distinct keywords
     */
    public List<ManyWordTag> tag(Collection<byte[]> keywords) {
        return tag(keywords, RandomStream.fresh());
    }

    List<ManyWordTag> tag(Collection<byte[]> keywords, RandomStream random) {
        // Two slots of one keyword would lie close together, and would halve the variance of its noise.
        Set<ByteBuffer> seen = new HashSet<>();
        List<byte[]> distinct = keywords.stream()
                .filter(keyword -> seen.add(ByteBuffer.wrap(keyword)))
                .toList();
        ManyWordTag.requireCount(distinct.size());
        List<byte[]> shuffled = Arrays.stream(Samplers.permutation(random, distinct.size()))
                .mapToObj(distinct::get)
                .toList();
        List<ManyWordTag> tags = new ArrayList<>();
        for (int first = 0; first == 0 || first < shuffled.size(); first += ManyWordTag.MAX_SLOTS) {
            int end = Math.min(shuffled.size(), first + ManyWordTag.MAX_SLOTS);
            tags.add(ManyWordTag.of(lattice, shuffled.subList(first, end), random));
        }
        return List.copyOf(tags);
    }
}
