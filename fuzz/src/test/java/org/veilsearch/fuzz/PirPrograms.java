package org.veilsearch.fuzz;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.search.ModulusSize;
import org.veilsearch.search.internal.LongNumbers;
import org.veilsearch.search.pir.PirDatabase;
import org.veilsearch.search.pir.PirLayout;
import org.veilsearch.search.pir.PirQuery;
import org.veilsearch.search.pir.PirResponder;

/** Private retrieval from databases that the input chooses, held to the records themselves and to plain arithmetic. */
final class PirPrograms {
    private static final ModulusSize SMALL = ModulusSize.PAPER_1024_WEAK;
    private static final int MOST_RECORDS = 200;
    private static final int FEW_RECORDS = 17;
    private static final int MOST_STRIPES = 4;
    private static final List<BigInteger> PRIMES = Stream.iterate(
                    BigInteger.valueOf(65537), BigInteger::nextProbablePrime)
            .limit(MOST_RECORDS)
            .toList();

    /** A query and its responder take a tenth of a second to make, so most inputs choose among these. */
    private static final List<Request> REQUESTS = List.of(
            new Request(new Table(1, 1, SMALL), List.of(0)),
            new Request(new Table(3, 2, SMALL), List.of(1)),
            new Request(new Table(13, 3, SMALL), List.of(12, 0, 12)),
            new Request(new Table(MOST_RECORDS, 1, SMALL), List.of(0, 1, 2, 63, 64, 99, 100, 127, 128, 199)),
            new Request(new Table(25, 1, ModulusSize.BITS_2048), List.of(24)));

    private PirPrograms() {}

    static List<Parser> onKeptQueries() {
        Map<Request, Retrieval> made = new HashMap<>();
        return List.of(
                Parser.ofChoices(
                        "pget",
                        choices -> made.computeIfAbsent(choices.of(REQUESTS), Retrieval::of)
                                .run(choices)),
                Parser.ofChoices("play", choices -> requireRemainders(Table.of(choices, SMALL), choices)));
    }

    static List<Parser> onFreshQueries() {
        return List.of(
                Parser.ofChoices("pask", choices -> {
                    Table table = Table.of(choices, SMALL);
                    List<Integer> wanted = Stream.generate(() -> choices.below(table.records))
                            .limit(1 + choices.below(3))
                            .toList();
                    Retrieval.of(new Request(table, wanted)).run(choices);
                }),
                Parser.ofChoices("pmod", PirPrograms::answerForgedQuery));
    }

    /** Each stripe's exponent must leave each record's value when it is divided by that record's prime. */
    private static void requireRemainders(Table table, Choices choices) {
        List<byte[]> records = table.fill(choices);
        List<BigInteger> exponents = exponentsOf(PirDatabase.of(table.layout(), records));
        for (int record = 0; record < table.records; record++) {
            ByteBuffer stripes = ByteBuffer.allocate(2 * table.stripes);
            for (BigInteger exponent : exponents) {
                stripes.putChar((char) exponent.mod(PRIMES.get(record)).intValue());
            }
            Parser.check(Arrays.equals(stripes.array(), records.get(record)), "an exponent loses a record");
        }
    }

    /** A client may send any odd modulus of the right length, and any base. */
    private static void answerForgedQuery(Choices choices) {
        ModulusSize size = choices.of(List.of(ModulusSize.values()));
        Table table = Table.of(choices, size);
        BigInteger modulus = choices.below(BigInteger.ONE.shiftLeft(size.bits()))
                .setBit(size.bits() - 1)
                .setBit(0);
        BigInteger base = choices.below(modulus);
        int width = LongNumbers.width(size);
        byte[] query = LongNumbers.writeModulus(Forgery.format("PIRQ").encoder(), modulus)
                .raw(LongNumbers.toBytes(base, width))
                .finish();
        PirDatabase database = PirDatabase.of(table.layout(), table.fill(choices));
        List<BigInteger> powers = exponentsOf(database).stream()
                .map(exponent -> base.modPow(exponent, modulus))
                .toList();
        Parser.check(
                Arrays.equals(
                        PirResponder.of(table.layout(), query).answer(database),
                        Forgery.plain(
                                "PIRA",
                                LongNumbers.write(new Encoder(), width, powers).finish())),
                "an answer is not the base's powers");
    }

    private static List<BigInteger> exponentsOf(PirDatabase database) {
        return Forgery.format("PIDB").decodeWithChecksum(database.encode(), in -> in.list(Decoder::bytes)).stream()
                .map(bytes -> new BigInteger(1, bytes))
                .toList();
    }

    private record Table(int records, int stripes, ModulusSize size) {
        /** Mostly of few records, which are quick and already give every shape of a product tree's last levels. */
        static Table of(Choices choices, ModulusSize size) {
            int most = choices.below(16) == 1 ? MOST_RECORDS : FEW_RECORDS;
            return new Table(1 + choices.below(most), 1 + choices.below(MOST_STRIPES), size);
        }

        PirLayout layout() {
            return PirLayout.of(records, 2 * stripes, size);
        }

        /** Records of zeros, of ones or at random, with the rest of the input written over chosen ones. */
        List<byte[]> fill(Choices choices) {
            byte[][] content = new byte[records][2 * stripes];
            int kind = choices.below(256);
            Random random = new Random(kind);
            for (byte[] record : content) {
                if (kind < 2) {
                    Arrays.fill(record, (byte) -kind);
                } else {
                    random.nextBytes(record);
                }
            }
            while (choices.hasMore()) {
                content[choices.below(records)] = choices.bytes(2 * stripes);
            }
            return List.of(content);
        }
    }

    private record Request(Table table, List<Integer> wanted) {}

    private record Retrieval(Request request, PirLayout layout, PirQuery query, PirResponder responder) {
        static Retrieval of(Request request) {
            PirLayout layout = request.table.layout();
            PirQuery query = PirQuery.of(
                    layout, request.wanted.stream().flatMapToInt(IntStream::of).toArray());
            return new Retrieval(request, layout, query, PirResponder.of(layout, query.message()));
        }

        void run(Choices choices) {
            List<byte[]> records = request.table.fill(choices);
            Map<Integer, byte[]> found = query.decode(responder.answer(
                    PirDatabase.decode(PirDatabase.of(layout, records).encode())));
            Parser.check(request.wanted.containsAll(found.keySet()), "a record comes that was not asked for");
            request.wanted.forEach(record ->
                    Parser.check(Arrays.equals(found.get(record), records.get(record)), "a record comes back changed"));
        }
    }
}
