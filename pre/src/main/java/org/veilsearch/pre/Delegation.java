package org.veilsearch.pre;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;

/**
 * The three-party protocol, by which a proxy gets a {@link ReEncryptionKey} and nobody sees another's private key. Each
 * method is one role, and each message is encoded. The channels must be private and authenticated: the two messages of
 * an {@link Offer} together give the delegator's key.
 */
public final class Delegation {
    private static final Format MASK = new Format("REDM", 1, "delegator's message to the proxy");
    private static final Format REQUEST = new Format("REDQ", 1, "delegator's message to the delegatee");
    private static final Format REPLY = new Format("REDR", 1, "delegatee's message to the proxy");

    private Delegation() {}

    /** The delegator draws an invertible r, for the proxy, and masks its key with it for the delegatee. */
    public static Offer offer(PrePrivateKey delegator) {
        Scheme scheme = delegator.scheme;
        RandomStream random = RandomStream.fresh();
        long[] mask = scheme.drawInvertible(scheme.ring::uniform, random);
        long run = random.nextLong();
        long id = delegator.publicKey().id;
        return new Offer(
                new Message(scheme, run, id, delegator.factor.times(mask)).encode(REQUEST),
                new Message(scheme, run, id, mask).encode(MASK));
    }

    /** The delegatee divides {@link Offer#toDelegatee} by its own key, and sends the result to the proxy. */
    public static SecretBytes reply(PrePrivateKey delegatee, SecretBytes fromDelegator) {
        Message request = Message.decode(REQUEST, fromDelegator);
        Scheme scheme = delegatee.scheme;
        scheme.set.requireSameAs(request.scheme.set);
        long[] divided = scheme.quotient(request.element, delegatee.secret);
        return new Message(scheme, request.run, delegatee.publicKey().id, divided).encode(REPLY);
    }

    /** The proxy takes the mask, {@link Offer#toProxy}, off the delegatee's reply. */
    public static ReEncryptionKey finish(SecretBytes fromDelegator, SecretBytes fromDelegatee) {
        Message mask = Message.decode(MASK, fromDelegator);
        Message reply = Message.decode(REPLY, fromDelegatee);
        mask.scheme.set.requireSameAs(reply.scheme.set);
        if (mask.run != reply.run) {
            throw new WrongKeyException("The delegatee's reply answers another offer; use the messages of one run");
        }
        return new ReEncryptionKey(
                mask.scheme, mask.author, reply.author, mask.scheme.quotient(reply.element, mask.element));
    }

    /** The delegator's two messages. Neither recipient may see the other's. */
    public record Offer(SecretBytes toDelegatee, SecretBytes toProxy) {}

    private record Message(Scheme scheme, long run, long author, long[] element) {
        static Message decode(Format format, SecretBytes encoded) {
            return format.decodeWithChecksum(encoded.expose(), in -> {
                Scheme scheme = Scheme.read(in);
                return new Message(scheme, in.i64(), in.i64(), scheme.readInvertible(in));
            });
        }

        SecretBytes encode(Format format) {
            Encoder out = scheme.set.writeTo(format.encoder()).i64(run).i64(author);
            return scheme.ring.write(out, element).finishSecret();
        }
    }
}
