package org.veilsearch.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.veilsearch.peks.CompactTag;
import org.veilsearch.peks.EsePrivateKey;
import org.veilsearch.peks.EsePublicKey;
import org.veilsearch.peks.IbeCiphertext;
import org.veilsearch.peks.IbeMasterKey;
import org.veilsearch.peks.IbePublicKey;
import org.veilsearch.peks.IbeUserKey;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.PaperTag;
import org.veilsearch.peks.PeksPrivateKey;
import org.veilsearch.peks.PeksPublicKey;
import org.veilsearch.peks.TagPack;
import org.veilsearch.peks.TagScanner;
import org.veilsearch.peks.Trapdoor;

/** PEKS, IBE and ESE, in the smallest parameter set. */
final class PeksParsers {
    private static final NtruParameters SET = NtruParameters.PAPER_N512_INSECURE;
    private static final byte[] WORD = "gas".getBytes(UTF_8);

    private PeksParsers() {}

    static List<Parser> all() {
        return Stream.of(keywordSearch(), identityBased(), searchable())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Parser> keywordSearch() {
        PeksPrivateKey key = PeksPrivateKey.generate(SET);
        Trapdoor trapdoor = key.trapdoor(WORD);
        CompactTag tag = key.publicKey().tag(WORD);
        PaperTag paperTag = key.publicKey().paperTag(WORD);
        TagPack pack = TagPack.of(SET, List.of(tag));
        return List.of(
                Parser.ofSecret(
                        PeksPrivateKey::decode,
                        PeksPrivateKey::encode,
                        each -> each.trapdoor(WORD).encode(),
                        key),
                Parser.ofEncoding(
                        PeksPublicKey::decode,
                        PeksPublicKey::encode,
                        each -> {
                            trapdoor.test(each.tag(WORD));
                            trapdoor.test(each.paperTag(WORD));
                        },
                        key.publicKey().encode()),
                Parser.ofEncoding(
                        Trapdoor::decode,
                        Trapdoor::encode,
                        each -> {
                            each.test(tag);
                            each.test(paperTag);
                            scan(each, pack);
                        },
                        trapdoor.encode()),
                Parser.ofEncoding(
                        CompactTag::decode,
                        CompactTag::encode,
                        each -> {
                            trapdoor.test(each);
                            scan(trapdoor, TagPack.of(SET, List.of(each)));
                        },
                        tag.encode()),
                Parser.ofEncoding(PaperTag::decode, PaperTag::encode, trapdoor::test, paperTag.encode()),
                Parser.ofEncoding(
                        bytes -> TagPack.wrap(ByteBuffer.wrap(bytes)),
                        PeksParsers::encode,
                        each -> scan(trapdoor, each),
                        encode(pack)));
    }

    private static List<Parser> identityBased() {
        IbeMasterKey master = IbeMasterKey.generate(SET);
        IbeUserKey user = master.extract(WORD);
        IbeCiphertext ciphertext = encrypt(master.publicKey());
        return List.of(
                Parser.ofSecret(
                        IbeMasterKey::decode,
                        IbeMasterKey::encode,
                        each -> each.extract(WORD).encode(),
                        master),
                Parser.ofEncoding(
                        IbePublicKey::decode,
                        IbePublicKey::encode,
                        each -> user.decrypt(encrypt(each)),
                        master.publicKey().encode()),
                Parser.ofSecret(IbeUserKey::decode, IbeUserKey::encode, each -> each.decrypt(ciphertext), user),
                Parser.ofEncoding(IbeCiphertext::decode, IbeCiphertext::encode, user::decrypt, ciphertext.encode()));
    }

    private static List<Parser> searchable() {
        EsePrivateKey key = EsePrivateKey.generate();
        return List.of(
                Parser.ofSecret(
                        EsePrivateKey::decode,
                        EsePrivateKey::encode,
                        each -> each.decrypt(each.publicKey().encrypt(WORD)),
                        key),
                Parser.ofEncoding(
                        EsePublicKey::decode,
                        EsePublicKey::encode,
                        each -> key.decrypt(each.encrypt(WORD)),
                        key.publicKey().encode()),
                Parser.ofObject(key::decrypt, key.publicKey().encrypt(WORD)));
    }

    private static IbeCiphertext encrypt(IbePublicKey key) {
        return key.encrypt(WORD, new byte[key.messageBytes()]);
    }

    private static void scan(Trapdoor trapdoor, TagPack pack) {
        new TagScanner(List.of(trapdoor)).scanOnThisThread(List.of(pack));
    }

    private static byte[] encode(TagPack pack) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            new TagPack.Writer(out, pack.parameters(), pack.size()).addAll(pack);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }
}
