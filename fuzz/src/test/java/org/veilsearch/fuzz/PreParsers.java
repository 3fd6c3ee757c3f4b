package org.veilsearch.fuzz;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.pre.Capsule;
import org.veilsearch.pre.Delegation;
import org.veilsearch.pre.PreParameters;
import org.veilsearch.pre.PrePrivateKey;
import org.veilsearch.pre.PrePublicKey;
import org.veilsearch.pre.ReEncryptionKey;

/** Re-encryption, with a parameter set for each kind of ring. */
final class PreParsers {
    private static final List<PreParameters> SETS = List.of(
            PreParameters.N1024,
            PreParameters.EES1087EP2_PRODUCT,
            PreParameters.PS_N32_INSECURE,
            PreParameters.PS_N128_INSECURE);

    private PreParsers() {}

    /** Each input starts with a byte that chooses the set of the keys that it meets. */
    static List<Parser> all() {
        List<List<Parser>> bySet = SETS.stream().map(PreParsers::inSet).toList();
        return IntStream.range(0, bySet.get(0).size())
                .mapToObj(kind -> Parser.anyOf(
                        bySet.stream().map(parsers -> parsers.get(kind)).toList()))
                .toList();
    }

    private static List<Parser> inSet(PreParameters set) {
        PrePrivateKey from = PrePrivateKey.generate(set);
        PrePrivateKey to = PrePrivateKey.generate(set);
        ReEncryptionKey bridge = from.reEncryptionKeyTo(to);
        Capsule capsule = from.publicKey().encapsulate().capsule();
        Delegation.Offer offer = Delegation.offer(from);
        SecretBytes reply = Delegation.reply(to, offer.toDelegatee());
        Consumer<ReEncryptionKey> cross = key -> {
            key.inverse();
            to.open(key.reEncrypt(capsule));
        };
        return List.of(
                Parser.ofSecret(
                        PrePrivateKey::decode,
                        PrePrivateKey::encode,
                        key -> {
                            to.reEncryptionKeyTo(key).inverse();
                            Delegation.offer(key);
                            key.open(key.publicKey().encapsulate().capsule());
                        },
                        from),
                Parser.ofEncoding(
                        PrePublicKey::decode,
                        PrePublicKey::encode,
                        key -> from.open(key.encapsulate().capsule()),
                        from.publicKey().encode()),
                Parser.ofSecret(ReEncryptionKey::decode, ReEncryptionKey::encode, cross, bridge),
                Parser.ofEncoding(
                        Capsule::decode, Capsule::encode, each -> to.open(bridge.reEncrypt(each)), capsule.encode()),
                Parser.ofObject(
                        bytes -> cross.accept(
                                Delegation.finish(offer.toProxy(), Delegation.reply(to, SecretBytes.copyOf(bytes)))),
                        offer.toDelegatee().expose()),
                Parser.ofObject(
                        bytes -> cross.accept(Delegation.finish(SecretBytes.copyOf(bytes), reply)),
                        offer.toProxy().expose()),
                Parser.ofObject(
                        bytes -> cross.accept(Delegation.finish(offer.toProxy(), SecretBytes.copyOf(bytes))),
                        reply.expose()));
    }
}
