package org.veilsearch.sdk.internal.keyring;

import java.util.Optional;
import org.veilsearch.core.internal.codec.Format;

/**
 * A keyring that a key management service has sealed. It is version 2 of the keyring's file.
 *
 * @param kms names the key for messages only. Whoever can write the file must not choose the key that opens it
 */
public record WrappedMaster(String kms, byte[] wrapped) {
    private static final Format FORMAT = new Format("KEYR", 2, "keyring");

    /** Empty if a passphrase seals the keyring. */
    public static Optional<WrappedMaster> decode(byte[] keyring, String wayOut) {
        return FORMAT.withWayOut(wayOut).decodeWithChecksum(keyring, in -> {
            if (in.version() == 1) {
                in.view(in.remaining());
                return Optional.empty();
            }
            String kms = in.string();
            in.require(kms.chars().noneMatch(Character::isISOControl), "its key's name is not one line");
            return Optional.of(new WrappedMaster(kms, in.bytes()));
        });
    }

    public byte[] encode() {
        return FORMAT.encoder().string(kms).bytes(wrapped).finishWithChecksum();
    }
}
