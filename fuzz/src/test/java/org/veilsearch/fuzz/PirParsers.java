package org.veilsearch.fuzz;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import org.veilsearch.search.ModulusSize;
import org.veilsearch.search.paillier.PaillierCiphertext;
import org.veilsearch.search.paillier.PaillierPrivateKey;
import org.veilsearch.search.paillier.PaillierPublicKey;
import org.veilsearch.search.pir.PirDatabase;
import org.veilsearch.search.pir.PirLayout;
import org.veilsearch.search.pir.PirQuery;
import org.veilsearch.search.pir.PirResponder;

/** The encodings of Paillier keys, and of private retrieval from a database of three records. */
final class PirParsers {
    private static final ModulusSize SIZE = ModulusSize.PAPER_1024_WEAK;
    private static final PaillierPrivateKey KEY = PaillierPrivateKey.generate(SIZE);
    private static final PirLayout LAYOUT = PirLayout.of(3, 4, SIZE);
    private static final PirDatabase DATABASE = PirDatabase.of(LAYOUT, Collections.nCopies(3, new byte[] {1, 2, 3, 4}));
    private static final PirQuery QUERY = PirQuery.of(LAYOUT, 1);

    private PirParsers() {}

    static List<Parser> privateKey() {
        BigInteger stored = KEY.publicKey().encrypt(BigInteger.TEN).toBigInteger();
        return List.of(Parser.ofSecret(
                PaillierPrivateKey::decode,
                PaillierPrivateKey::encode,
                each -> each.decrypt(each.publicKey().ciphertext(stored)),
                KEY));
    }

    static List<Parser> quick() {
        PirResponder responder = PirResponder.of(LAYOUT, QUERY.message());
        return List.of(
                Parser.ofObject(QUERY::decode, responder.answer(DATABASE)),
                Parser.ofEncoding(
                        PirDatabase::decode,
                        PirDatabase::encode,
                        each -> QUERY.decode(responder.answer(each)),
                        DATABASE.encode()));
    }

    /** Using either of these starts with a table of powers. */
    static List<Parser> slow() {
        return List.of(
                Parser.ofEncoding(
                        PaillierPublicKey::decode,
                        PaillierPublicKey::encode,
                        PirParsers::compute,
                        KEY.publicKey().encode()),
                Parser.ofObject(
                        bytes -> QUERY.decode(PirResponder.of(LAYOUT, bytes).answer(DATABASE)), QUERY.message()));
    }

    private static void compute(PaillierPublicKey key) {
        PaillierCiphertext ten = key.encrypt(BigInteger.TEN);
        key.add(List.of(ten, key.multiply(ten, BigInteger.ONE.negate())));
    }
}
