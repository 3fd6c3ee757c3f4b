package org.veilsearch.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.internal.codec.Format;

/** HXT's checked exchange, against a server that holds the real index and tries each cheat. */
class CheatingServerTest {
    private static final int BLOCK = 16;
    private static final int CANDIDATES = 4;

    /** Document 0 has neither further keyword, 1 and 2 have one each, and 3 has both. */
    private static final Postings POSTINGS =
            Postings.of(Map.of("gas", new int[] {0, 1, 2, 3}, "oil", new int[] {1, 3}, "ore", new int[] {2, 3}));

    private static final List<String> FURTHER = List.of("oil", "ore");
    private static final Setup<HxtKey> SETUP = HxtKey.setup(POSTINGS);
    private static final HxtIndex INDEX = HxtIndex.wrap(SETUP.toBuffer());
    private static final FilterShape SHAPE =
            FilterShape.holding(POSTINGS.paddedPairs(), FalseMatchRate.ONE_IN_A_BILLION);
    private static final ShveVector FILTER = filterOf(SETUP.toBuffer());
    private static final int PROOFS_AT = Format.HEADER_BYTES + CANDIDATES * FURTHER.size() * BLOCK;

    private final Search<int[]> search = inSecondRound();
    private final ProbeRequest request = ProbeRequest.decode(search.request());
    private final byte[] honest = INDEX.answer(search.request());

    @Test
    void theHonestAnswerProvesOnlyTheWholeMatch() {
        assertThat(IntStream.range(0, CANDIDATES).filter(this::isProved)).hasSize(1);
        search.accept(honest);
        assertThat(search.result()).containsExactly(3);
    }

    @Test
    void thePapersExchangeLetsItHideAMatch() {
        Search<int[]> trusting = SETUP.key().search("gas", CANDIDATES, FURTHER);
        trusting.accept(INDEX.answer(trusting.request()));
        trusting.accept(new Matches(CANDIDATES, List.of()).encode());
        assertThat(trusting.result()).isEmpty();
    }

    @Test
    void itCannotHideAMatch() {
        int match = IntStream.range(0, CANDIDATES)
                .filter(this::isProved)
                .findFirst()
                .orElseThrow();
        byte[] withheld = honest.clone();
        Arrays.fill(withheld, PROOFS_AT + match * BLOCK, PROOFS_AT + (match + 1) * BLOCK, (byte) 0);
        assertRefused(withheld);
        int sum = match * FURTHER.size();
        for (int other = 0; other < CANDIDATES * FURTHER.size(); other++) {
            byte[] borrowed = withheld.clone();
            System.arraycopy(honest, sumAt(other), borrowed, sumAt(sum), BLOCK);
            assertRefused(borrowed);
        }
        int[] own = SHAPE.positions(request.digests(), sum, 1);
        for (int position = 0; position < SHAPE.width(); position += 37) {
            byte[] swapped = withheld.clone();
            byte[] cells = FILTER.cellsAt(new int[] {own[position % own.length], position});
            Blocks.xor(cells, 0, swapped, sumAt(sum), BLOCK);
            assertRefused(swapped);
            Blocks.xor(cells, BLOCK, swapped, sumAt(sum), BLOCK);
            assertRefused(swapped);
        }
    }

    /** It takes the token's mask for the sum of all ones, which would do if the proof did not hide that. */
    @Test
    void itCannotInventAMatch() {
        for (int candidate = 0; candidate < CANDIDATES; candidate++) {
            byte[] forged = honest.clone();
            System.arraycopy(request.maskedProofs(), candidate * BLOCK, forged, PROOFS_AT + candidate * BLOCK, BLOCK);
            assertRefused(forged);
            System.arraycopy(
                    request.maskedProofs(), candidate * BLOCK, forged, sumAt(candidate * FURTHER.size()), BLOCK);
            assertRefused(forged);
        }
    }

    /** Present or absent, in a candidate that matches or one that has already failed: the error is the same. */
    @Test
    void aSpoiltSumShowsNoKeywordsOutcome() {
        Set<String> errors = new HashSet<>();
        for (int at = Format.HEADER_BYTES; at < honest.length; at++) {
            Throwable error = assertRefused(Corpus.flipped(honest, at));
            errors.add(error.getMessage() + error.getStackTrace()[2]);
        }
        assertThat(errors).hasSize(1);
    }

    @Test
    void itGetsNoTokenOnPositionsOfItsOwn() {
        byte[] list = INDEX.answer(start().request());
        List<Matches.Match> entries = Matches.decode(list, CANDIDATES, true);
        List<byte[]> lies = new ArrayList<>(List.of(
                HxtIndex.POSITIONS
                        .encoder()
                        .i32(CANDIDATES)
                        .list(Collections.nCopies(CANDIDATES, new int[] {7}), SortedInts::write)
                        .finish(),
                new Matches(CANDIDATES, entries.subList(0, CANDIDATES - 1)).encode(),
                new Matches(CANDIDATES - 1, entries.subList(0, CANDIDATES - 1)).encode(),
                new Matches(
                                CANDIDATES,
                                entries.stream()
                                        .map(entry -> new Matches.Match(
                                                entry.position(), entries.get(0).sealedNumber(), Matches.NO_PROOF))
                                        .toList())
                        .encode()));
        IntStream.range(0, list.length).forEach(at -> lies.add(Corpus.flipped(list, at)));
        for (byte[] lie : lies) {
            Search<int[]> asked = start();
            byte[] first = asked.request();
            assertThatThrownBy(() -> asked.accept(lie)).isInstanceOf(DamagedDataException.class);
            assertThat(asked.request()).isEqualTo(first);
        }
    }

    @Test
    void itCannotReplayOrAnswerFromAnotherFilter() {
        assertRefused(INDEX.answer(inSecondRound().request()));
        assertRefused(request.answer(filterOf(HxtKey.setup(POSTINGS).toBuffer()), SHAPE));
        assertRefused(request.answer(FILTER, new FilterShape(SHAPE.rate(), SHAPE.width() - 1)));
    }

    /** The paper's server works out the same positions. Each candidate has its keywords in an order of its own. */
    @Test
    void itSeesOnlyThePositionsThatThePapersServerDoes() {
        byte[] located =
                INDEX.answer(SETUP.key().search("gas", CANDIDATES, FURTHER).request());
        List<int[]> inThePaper = HxtIndex.POSITIONS.decode(located, in -> {
            Matches.requireCount(in, CANDIDATES);
            return in.list(SortedInts::read);
        });
        for (int c = 0; c < CANDIDATES; c++) {
            assertThat(SortedInts.distinct(SHAPE.positions(request.digests(), c * FURTHER.size(), FURTHER.size())))
                    .isEqualTo(inThePaper.get(c));
        }
        assertThat(Stream.generate(() -> ByteBuffer.wrap(
                                ProbeRequest.decode(inSecondRound().request()).digests()))
                        .limit(400)
                        .distinct())
                .hasSize(1 << CANDIDATES);
    }

    /** In so small a filter, positions repeat within one keyword and between two. */
    @Test
    void aRepeatedPositionCountsOnce() {
        FilterShape tiny = new FilterShape(FalseMatchRate.ONE_IN_A_BILLION, 64);
        Probes.inBatches(tiny, request.digests(), 2, probes -> probes).forEach(probes -> {
            int[] positions = probes.positions();
            byte[] cells = new byte[positions.length * BLOCK];
            IntStream.range(0, positions.length).forEach(i -> Blocks.setWord(cells, i * BLOCK, 1L << positions[i]));
            Map.of(30, probes.sumsByKeyword(cells), 60, probes.sumsByCandidate(cells))
                    .forEach((size, sums) -> {
                        for (int i = 0; i < positions.length / size; i++) {
                            assertThat(Blocks.word(sums, i * BLOCK))
                                    .isEqualTo(Arrays.stream(positions, i * size, (i + 1) * size)
                                            .mapToLong(at -> 1L << at)
                                            .reduce(0, (a, b) -> a | b));
                        }
                    });
        });
    }

    /** Generators may repeat, be zero, or have only high bits. */
    @Test
    void aSpanHoldsExactlyTheSumsOfItsGenerators() {
        Random random = new Random(1);
        for (int trial = 0; trial < 300; trial++) {
            int lowest = random.nextInt(120);
            int[] generators = random.ints(6, 0, 256).toArray();
            Set<Integer> span = new HashSet<>(Set.of(0));
            ByteBuffer vectors = ByteBuffer.allocate(generators.length * BLOCK);
            for (int generator : generators) {
                List.copyOf(span).forEach(sum -> span.add(sum ^ generator));
                vectors.put(vector(generator, lowest));
            }
            for (int target = 0; target < 256; target += 3) {
                assertThat(Spans.outside(vectors.array(), vector(target, lowest)) == 0)
                        .isEqualTo(span.contains(target));
            }
        }
    }

    private static byte[] vector(long bits, int lowest) {
        return Arrays.copyOf(
                BitSet.valueOf(new long[] {bits}).stream()
                        .collect(BitSet::new, (set, bit) -> set.set(bit + lowest), BitSet::or)
                        .toByteArray(),
                BLOCK);
    }

    private Throwable assertRefused(byte[] answer) {
        Throwable error = catchThrowable(() -> search.accept(answer));
        assertThat(error).isInstanceOf(DamagedDataException.class);
        return error;
    }

    private boolean isProved(int candidate) {
        return Blocks.word(honest, PROOFS_AT + candidate * BLOCK) != 0;
    }

    private static int sumAt(int sum) {
        return Format.HEADER_BYTES + sum * BLOCK;
    }

    private static Search<int[]> start() {
        return SETUP.key().checkedSearch("gas", CANDIDATES, FURTHER);
    }

    private static Search<int[]> inSecondRound() {
        Search<int[]> search = start();
        search.accept(INDEX.answer(search.request()));
        return search;
    }

    private static ShveVector filterOf(ByteBuffer index) {
        return HxtIndex.FORMAT.decode(index, in -> {
            FalseMatchRate.read(in);
            Candidates.readLists(in);
            return ShveVector.wrap(in.view(in.remaining()));
        });
    }
}
