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

/** Paillier keys, and private retrieval from a database of three records. */
final class PirParsers {
    private static final ModulusSize SIZE = ModulusSize.PAPER_1024_WEAK;

    private PirParsers() {}

    static List<Parser> all() {
        PaillierPrivateKey key = PaillierPrivateKey.generate(SIZE);
        BigInteger stored = key.publicKey().encrypt(BigInteger.TEN).toBigInteger();
        PirLayout layout = PirLayout.of(3, 4, SIZE);
        PirDatabase database = PirDatabase.of(layout, Collections.nCopies(3, new byte[] {1, 2, 3, 4}));
        PirQuery query = PirQuery.of(layout, 1);
        PirResponder responder = PirResponder.of(layout, query.message());
        return List.of(
                Parser.ofSecret(
                        PaillierPrivateKey::decode,
                        PaillierPrivateKey::encode,
                        each -> each.decrypt(each.publicKey().ciphertext(stored)),
                        key),
                Parser.ofEncoding(
                        PaillierPublicKey::decode,
                        PaillierPublicKey::encode,
                        PirParsers::compute,
                        key.publicKey().encode()),
                Parser.ofObject(
                        bytes -> query.decode(PirResponder.of(layout, bytes).answer(database)), query.message()),
                Parser.ofObject(query::decode, responder.answer(database)),
                Parser.ofEncoding(
                        PirDatabase::decode,
                        PirDatabase::encode,
                        each -> query.decode(responder.answer(each)),
                        database.encode()));
    }

    private static void compute(PaillierPublicKey key) {
        PaillierCiphertext ten = key.encrypt(BigInteger.TEN);
        key.add(List.of(ten, key.multiply(ten, BigInteger.ONE.negate())));
    }
}
