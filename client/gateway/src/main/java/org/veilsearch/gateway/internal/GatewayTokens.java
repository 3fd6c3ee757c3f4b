package org.veilsearch.gateway.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.web.internal.Refusal;

/** The main token, and the limited ones that it has issued. Only their hashes are kept, in a file that gateways can share. */
final class GatewayTokens {
    private static final Format FORMAT = new Format("GTOK", 1, "gateway's list of tokens");

    private final byte[] mainHash;
    private final Path file;

    GatewayTokens(SecretBytes main, Path file) {
        if (!new String(main.expose(), UTF_8).matches("[!-~]+")) {
            throw new VeilsearchException("The gateway's token must be printable ASCII without spaces, and not empty");
        }
        this.mainHash = Primitives.sha256().digest(main.expose());
        this.file = file;
        read(file);
    }

    Optional<Permit> permitOf(String token) {
        byte[] hash = Primitives.sha256().digest(token.getBytes(UTF_8));
        return MessageDigest.isEqual(hash, mainHash)
                ? Optional.of(Permit.MAIN)
                : read(file).stream()
                        .filter(each -> MessageDigest.isEqual(hash, each.hash))
                        .map(Issued::permit)
                        .findFirst();
    }

    List<Permit> list() {
        return read(file).stream().map(Issued::permit).toList();
    }

    String issue(Permit permit) {
        String token = Ids.newToken();
        change(file, tokens -> tokens.add(new Issued(Primitives.sha256().digest(token.getBytes(UTF_8)), permit)));
        return token;
    }

    boolean withdraw(String id) {
        return change(file, tokens -> tokens.removeIf(each -> each.permit.id().equals(id)));
    }

    /** Rewrites the file. The method is synchronized because a file's lock keeps out only other processes. */
    private static synchronized boolean change(Path file, Predicate<List<Issued>> changes) {
        try (FileChannel lock =
                FileChannel.open(Path.of(file + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            List<Issued> tokens = new ArrayList<>(read(file));
            boolean changed = changes.test(tokens);
            DurableFiles.replace(file, out -> out.write(encode(tokens)));
            return changed;
        } catch (IOException e) {
            throw new Refusal(
                    ErrorCode.STORAGE_FAILED,
                    "The gateway cannot write its tokens: " + DurableFiles.reason(e) + "; check its folder");
        }
    }

    private static byte[] encode(List<Issued> tokens) {
        return FORMAT.encoder()
                .list(
                        tokens,
                        (out, each) -> out.bytes(each.hash)
                                .string(each.permit.id())
                                .string(each.permit.label())
                                .list(each.permit.collections(), Encoder::string)
                                .flag(each.permit.readOnly()))
                .finishWithChecksum();
    }

    private static List<Issued> read(Path file) {
        try {
            return FORMAT.decodeWithChecksum(
                    Files.readAllBytes(file),
                    in -> in.list(each -> new Issued(
                            each.bytes(),
                            new Permit(each.string(), each.string(), each.list(Decoder::string), each.flag()))));
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException | DamagedDataException e) {
            throw new VeilsearchException(
                    "The gateway's tokens in " + file
                            + " cannot be read; restore that file, or delete it and issue them again",
                    e);
        }
    }

    private record Issued(byte[] hash, Permit permit) {}
}
