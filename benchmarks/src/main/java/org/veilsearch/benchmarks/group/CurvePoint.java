package org.veilsearch.benchmarks.group;

import java.math.BigInteger;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECPoint;

/** A point in Bouncy Castle's general curve arithmetic. */
public record CurvePoint(ECPoint point) implements Element {
    private static final X9ECParameters SECP256R1 = CustomNamedCurves.getByName("secp256r1");

    /** NIST P-256, on the field arithmetic that Bouncy Castle has for that curve alone. */
    public static final Group P256 = new Group(new CurvePoint(SECP256R1.getG()), SECP256R1.getN());

    @Override
    public Element times(Element other) {
        return new CurvePoint(point.add(((CurvePoint) other).point));
    }

    @Override
    public Element pow(BigInteger exponent) {
        // The point's own multiply keeps a table in it, which a ciphertext that is seen once would not have.
        ECPoint unseen = point.isInfinity() ? point : point.negate();
        return new CurvePoint(unseen.multiply(exponent).negate());
    }

    @Override
    public Element inverse() {
        return new CurvePoint(point.negate());
    }

    @Override
    public boolean isOne() {
        return point.isInfinity();
    }

    @Override
    public byte[] encode() {
        return point.getEncoded(true);
    }

    @Override
    public boolean sameAs(Element other) {
        return point.equals(((CurvePoint) other).point);
    }

    @Override
    public Element normalized() {
        return new CurvePoint(point.normalize());
    }
}
