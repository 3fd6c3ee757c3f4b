package org.veilsearch.pre;

import java.nio.ByteBuffer;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

/** The senders' key, which makes capsules. */
public final class PrePublicKey {
    private static final Format FORMAT = new Format("REPK", 1, "re-encryption public key");

    final Scheme scheme;
    final long[] element;
    final Ring.Factor factor;
    /** Tells keys apart in capsules and re-encryption keys. It finds mistakes, and authenticates nothing. */
    final long id;

    PrePublicKey(Scheme scheme, long[] element) {
        this.scheme = scheme;
        this.element = element;
        this.factor = scheme.ring.factor(element);
        this.id = ByteBuffer.wrap(Primitives.sha256()
                        .digest(writeTo(new Encoder().raw(FORMAT.label())).finish()))
                .getLong();
    }

    /** Reads what {@link #encode} wrote. */
    public static PrePublicKey decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(encoded, in -> {
            Scheme scheme = Scheme.read(in);
            return new PrePublicKey(scheme, scheme.ring.read(in));
        });
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return writeTo(FORMAT.encoder()).finishWithChecksum();
    }

    /** The parameter set. */
    public PreParameters parameters() {
        return scheme.set;
    }

    /** A fresh key, and the capsule that holds it. Protect data under that key with an authenticated cipher. */
    public Encapsulation encapsulate() {
        return encapsulate(RandomStream.ofThisThread());
    }

    Encapsulation encapsulate(RandomStream random) {
        long[] message = scheme.messages.draw(random);
        return Capsule.around(scheme, id, message, scheme.encrypt(factor, message, random));
    }

    private Encoder writeTo(Encoder out) {
        return scheme.ring.write(scheme.set.writeTo(out), element);
    }
}
