package org.veilsearch.fuzz;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.peks.KeywordWrap;
import org.veilsearch.peks.ManyWordPack;
import org.veilsearch.peks.ManyWordPrivateKey;
import org.veilsearch.peks.ManyWordPublicKey;
import org.veilsearch.peks.ManyWordScanner;
import org.veilsearch.peks.ManyWordTag;
import org.veilsearch.peks.ManyWordTrapdoor;
import org.veilsearch.peks.WrapMasterKey;
import org.veilsearch.peks.WrapPublicKey;
import org.veilsearch.peks.WrapUserKey;

/** Many-word tags and keyword wraps. */
final class ManyWordParsers {
    private static final SecretBytes NAME = SecretBytes.copyOf(new byte[32]);
    private static final byte[] WORD = NAME.expose();

    private ManyWordParsers() {}

    static List<Parser> tags() {
        ManyWordPrivateKey key = ManyWordPrivateKey.generate();
        ManyWordTrapdoor trapdoor = key.trapdoor(WORD);
        ManyWordTag tag = key.publicKey().tag(List.of(WORD)).get(0);
        return List.of(
                Parser.ofSecret(
                        ManyWordPrivateKey::decode, ManyWordPrivateKey::encode, each -> each.trapdoor(WORD), key),
                Parser.ofEncoding(
                        ManyWordPublicKey::decode,
                        ManyWordPublicKey::encode,
                        each -> test(trapdoor, each.tag(List.of(WORD)).get(0)),
                        key.publicKey().encode()),
                Parser.ofEncoding(
                        ManyWordTrapdoor::decode, ManyWordTrapdoor::encode, each -> test(each, tag), trapdoor.encode()),
                Parser.ofEncoding(ManyWordTag::decode, ManyWordTag::encode, each -> test(trapdoor, each), tag.encode()),
                Parser.ofEncoding(
                        bytes -> ManyWordPack.wrap(ByteBuffer.wrap(bytes)),
                        ManyWordParsers::encode,
                        each -> scan(trapdoor, each),
                        encode(ManyWordPack.of(List.of(tag, tag)))));
    }

    static List<Parser> wraps() {
        WrapMasterKey master = WrapMasterKey.generate();
        WrapPublicKey open = master.publicKey();
        WrapUserKey user = master.extract(NAME);
        KeywordWrap wrap = open.wrap(NAME, List.of(NAME), List.of());
        return List.of(
                Parser.ofSecret(WrapMasterKey::decode, WrapMasterKey::encode, each -> each.extract(NAME), master),
                Parser.ofEncoding(
                        WrapPublicKey::decode,
                        WrapPublicKey::encode,
                        each -> user.open(each, each.wrap(NAME, List.of(NAME), List.of()), List.of()),
                        open.encode()),
                Parser.ofSecret(
                        WrapUserKey::decode, WrapUserKey::encode, each -> each.open(open, wrap, List.of()), user),
                Parser.ofEncoding(
                        KeywordWrap::decode,
                        KeywordWrap::encode,
                        each -> user.open(open, each, List.of()),
                        wrap.encode()));
    }

    private static void test(ManyWordTrapdoor trapdoor, ManyWordTag tag) {
        Parser.check(
                trapdoor.test(tag)
                        == scan(trapdoor, ManyWordPack.of(List.of(tag))).get(0),
                "the scan differs from the test");
    }

    private static BitSet scan(ManyWordTrapdoor trapdoor, ManyWordPack pack) {
        return new ManyWordScanner(List.of(trapdoor))
                .scanOnThisThread(List.of(pack))
                .get(0);
    }

    private static byte[] encode(ManyWordPack pack) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            ManyWordPack.Writer writer = new ManyWordPack.Writer(out);
            writer.addAll(pack);
            writer.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }
}
