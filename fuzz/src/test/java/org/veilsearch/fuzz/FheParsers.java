package org.veilsearch.fuzz;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.EncryptedBit;
import org.veilsearch.fhe.EncryptedInteger;
import org.veilsearch.fhe.EvaluationKey;
import org.veilsearch.fhe.FheParameters;
import org.veilsearch.fhe.FhePublicKey;
import org.veilsearch.fhe.NgsKey;
import org.veilsearch.fhe.NgsScalar;
import org.veilsearch.fhe.NgsVector;

/** FINAL's keys and ciphertexts. */
final class FheParsers {
    private FheParsers() {}

    static List<Parser> evaluationKey() {
        return List.of(Parser.anyOf(
                FheKeys.ofTwoSets().stream().map(FheParsers::evaluationKey).toList()));
    }

    private static Parser evaluationKey(FheKeys keys) {
        return Parser.ofObject(
                bytes -> keys.client()
                        .decrypt(EvaluationKey.decode(bytes).and(keys.secret(0, true), keys.secret(1, true))),
                keys.server().encode());
    }

    static List<Parser> small() {
        FheKeys keys = FheKeys.of(FheParameters.PAPER_L_WEAK);
        ClientKey key = keys.client();
        EvaluationKey server = keys.server();
        EncryptedBit bit = key.encrypt(true);
        ClientKey packing = ClientKey.generate(FheParameters.G);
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
                Parser.anyOf(List.of(
                        integers(each -> key.decrypt(server.integers(1).not(each)), key.encryptSigned(-2, 2)),
                        integers(each -> packing.decrypt(each.resize(3)), packing.encrypt(2, 2)))),
                Parser.ofEncoding(
                        FhePublicKey::decode,
                        FhePublicKey::encode,
                        each -> packing.decrypt(each.encrypt(true)),
                        packing.publicKey().encode()),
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

    /** Within a version, what is accepted must encode to the same bytes. */
    private static Parser integers(Consumer<EncryptedInteger> use, EncryptedInteger seed) {
        return Parser.ofObject(
                bytes -> {
                    List<EncryptedInteger> values = EncryptedInteger.decodeAll(bytes);
                    byte[] again = EncryptedInteger.encodeAll(values);
                    Parser.check(again[4] != bytes[4] || Arrays.equals(again, bytes), "a second encoding was accepted");
                    values.forEach(use);
                },
                seed.encode());
    }
}
