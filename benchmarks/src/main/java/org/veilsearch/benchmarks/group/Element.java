package org.veilsearch.benchmarks.group;

import java.math.BigInteger;
import java.util.Arrays;

/** A member of a group of prime order, written multiplicatively. Immutable. Members of different groups do not mix. */
public interface Element {
    Element times(Element other);

    /** The exponent is from 0 to below the group's order. */
    Element pow(BigInteger exponent);

    Element inverse();

    boolean isOne();

    /** Its one encoding, compressed where the library can. */
    byte[] encode();

    default boolean sameAs(Element other) {
        return Arrays.equals(encode(), other.encode());
    }

    /** The same member, in the form that is quickest to multiply by. */
    default Element normalized() {
        return this;
    }
}
