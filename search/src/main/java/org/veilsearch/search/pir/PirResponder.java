package org.veilsearch.search.pir;

import java.math.BigInteger;
import java.util.List;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.ring.FixedBase;
import org.veilsearch.core.internal.ring.MontgomeryRing;
import org.veilsearch.search.internal.LongNumbers;

/** The server's half of one query, for any number of databases. Its tables take 65,536 numbers. Thread-safe. */
public final class PirResponder {
    static final Format QUERY = new Format("PIRQ", 1, "PIR query");
    static final Format ANSWER = new Format("PIRA", 1, "PIR answer");

    private static final int TEETH = 12;
    private static final int TABLES = 16;

    private final PirLayout layout;
    private final FixedBase powers;

    private PirResponder(PirLayout layout, BigInteger modulus, BigInteger base) {
        this.layout = layout;
        this.powers = new FixedBase(
                new MontgomeryRing(modulus, Kernel.active()), base, layout.exponentBytes() * Byte.SIZE, TEETH, TABLES);
    }

    /** Takes a {@link PirQuery#message}. */
    public static PirResponder of(PirLayout layout, byte[] message) {
        return QUERY.decode(message, in -> {
            BigInteger modulus = LongNumbers.readModulus(in);
            in.require(
                    modulus.bitLength() == layout.size().bits(),
                    "its modulus does not have " + layout.size().bits() + " bits");
            BigInteger base = LongNumbers.read(in, LongNumbers.width(layout.size()));
            in.require(base.compareTo(modulus) < 0 && in.remaining() == 0, "its base is too large");
            return new PirResponder(layout, modulus, base);
        });
    }

    /** One power for each stripe, on all cores. */
    public byte[] answer(PirDatabase database) {
        List<BigInteger> answers =
                database.exponents(layout).parallelStream().map(powers::power).toList();
        return LongNumbers.write(ANSWER.encoder(), LongNumbers.width(layout.size()), answers)
                .finish();
    }
}
