package org.veilsearch.core;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.veilsearch.core.internal.Primitives;

class SecretBytesTest {
    @Test
    void copiesOnTheWayInAndOut() {
        byte[] source = {1, 2, 3};
        SecretBytes secret = SecretBytes.copyOf(source);
        source[0] = 9;
        secret.expose()[1] = 9;

        assertThat(secret).isEqualTo(SecretBytes.copyOf(new byte[] {1, 2, 3})).isNotEqualTo(SecretBytes.copyOf(source));
    }

    @Test
    void printsAndHashesAlikeWhateverItHolds() {
        SecretBytes first = SecretBytes.random(32);
        SecretBytes second = SecretBytes.random(32);

        assertThat(first).isNotEqualTo(second).hasSameHashCodeAs(second).hasToString(second.toString());
    }

    @Test
    void derivedKeysKeepTheirFieldsApart() {
        SecretBytes key = SecretBytes.random(32);

        assertThat(Primitives.deriveKey(key, "a", new byte[] {1}, new byte[] {2}))
                .isEqualTo(Primitives.deriveKey(key, "a", new byte[] {1}, new byte[] {2}))
                .isNotEqualTo(Primitives.deriveKey(key, "a", new byte[] {1, 2}, new byte[0]))
                .isNotEqualTo(Primitives.deriveKey(key, "b", new byte[] {1}, new byte[] {2}));
    }
}
