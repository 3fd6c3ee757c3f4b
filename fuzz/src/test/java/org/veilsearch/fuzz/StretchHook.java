package org.veilsearch.fuzz;

import com.code_intelligence.jazzer.api.HookType;
import com.code_intelligence.jazzer.api.MethodHook;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import org.veilsearch.core.SecretBytes;

/** Spares the fuzzer Argon2. As with it, only the seeds' salt gives the right key. Replays run without this hook. */
public final class StretchHook {
    private StretchHook() {}

    @MethodHook(
            type = HookType.REPLACE,
            targetClassName = "org.veilsearch.sdk.internal.keyring.PassphraseSeal",
            targetMethod = "stretch")
    public static SecretBytes stretch(MethodHandle method, Object receiver, Object[] arguments, int hookId) {
        return Arrays.equals((byte[]) arguments[1], KeyringParsers.SALT) ? KeyringParsers.KEY : Forgery.KEY;
    }
}
