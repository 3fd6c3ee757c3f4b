package org.veilsearch.fuzz;

import java.util.List;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.EncryptedBit;
import org.veilsearch.fhe.EncryptedInteger;
import org.veilsearch.fhe.EvaluationKey;
import org.veilsearch.fhe.FheParameters;
import org.veilsearch.fhe.NgsKey;
import org.veilsearch.fhe.NgsScalar;
import org.veilsearch.fhe.NgsVector;

/** FINAL's keys and ciphertexts. */
final class FheParsers {
    private FheParsers() {}

    static List<Parser> evaluationKey() {
        ClientKey key = ClientKey.generate(FheParameters.PAPER_L_WEAK);
        EncryptedBit bit = key.encrypt(true);
        return List.of(Parser.ofObject(
                bytes -> key.decrypt(EvaluationKey.decode(bytes).and(bit, bit)),
                key.generateEvaluationKey().encode()));
    }

    static List<Parser> small() {
        ClientKey key = ClientKey.generate(FheParameters.PAPER_L_WEAK);
        EvaluationKey server = key.generateEvaluationKey();
        EncryptedBit bit = key.encrypt(true);
        NgsKey ngs = NgsKey.generate();
        NgsScalar scalar = ngs.encryptScalar(1);
        NgsVector vector = ngs.encryptVector(true);
        return List.of(
                Parser.ofSecret(ClientKey::decode, ClientKey::encode, each -> each.decrypt(each.encrypt(true)), key),
                Parser.ofEncoding(
                        EncryptedBit::decode,
                        EncryptedBit::encode,
                        each -> key.decrypt(server.xor(each, bit)),
                        bit.encode()),
                Parser.ofEncoding(
                        EncryptedInteger::decodeAll,
                        EncryptedInteger::encodeAll,
                        values -> values.forEach(
                                each -> key.decrypt(server.integers(1).not(each))),
                        key.encrypt(2, 2).encode()),
                Parser.ofSecret(NgsKey::decode, NgsKey::encode, each -> each.decrypt(each.encryptScalar(1)), ngs),
                Parser.ofEncoding(
                        NgsScalar::decode,
                        NgsScalar::encode,
                        each -> ngs.decrypt(each.add(scalar).rotate(1).multiply(vector)),
                        scalar.encode()),
                Parser.ofEncoding(
                        NgsVector::decode,
                        NgsVector::encode,
                        each -> ngs.decrypt(scalar.multiply(each)),
                        vector.encode()));
    }
}
