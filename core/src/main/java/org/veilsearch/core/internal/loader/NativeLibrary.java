package org.veilsearch.core.internal.loader;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Loads the native library on first use, and keeps the reason if it cannot. */
public final class NativeLibrary {
    private static final int ABI_VERSION = 3;

    /** In the order that kernels.h numbers them. */
    private static final List<String> FORMS = List.of("AVX512", "AVX2", "PORTABLE");

    /** Names a library file to load in place of the bundled one. */
    private static final String LIBRARY_PROPERTY = "veilsearch.native.library";

    /** Names the folder to unpack the bundled library in, where the temporary one forbids running code. */
    private static final String FOLDER_PROPERTY = "veilsearch.native.tmpdir";

    private static final Optional<String> FAILURE = load();
    private static final int SUPPORTED = FAILURE.isEmpty() ? supportedForms() : 0;

    private NativeLibrary() {}

    public static Optional<String> failure() {
        return FAILURE;
    }

    public static boolean supports(String form) {
        return (SUPPORTED >> numberOf(form) & 1) != 0;
    }

    /** The number by which the native code knows a form. */
    public static int numberOf(String form) {
        return FORMS.indexOf(form);
    }

    private static Optional<String> load() {
        try {
            String external = System.getProperty(LIBRARY_PROPERTY, "");
            if (external.isEmpty()) {
                loadBundled();
            } else {
                System.load(Path.of(external).toAbsolutePath().toString());
            }
            return abiVersion() == ABI_VERSION
                    ? Optional.empty()
                    : Optional.of("the native library is from another release; build Veilsearch again");
        } catch (NotBundledException e) {
            return Optional.of(e.getMessage() + "; install a C compiler and build Veilsearch again");
        } catch (IOException | UnsatisfiedLinkError | SecurityException | IllegalCallerException e) {
            return Optional.of("the native library did not load (" + e + "); if the temporary folder forbids running"
                    + " code, name another with -D" + FOLDER_PROPERTY);
        }
    }

    private static void loadBundled() throws IOException {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).replaceAll(" .*", "");
        String platform = system + "-" + System.getProperty("os.arch");
        String resources = "/org/veilsearch/core/native/" + platform + "/";
        String name = System.mapLibraryName("veilsearch");
        try (InputStream library = NativeLibrary.class.getResourceAsStream(resources + name);
                InputStream reason = NativeLibrary.class.getResourceAsStream(resources + "not-built.txt")) {
            if (library == null) {
                throw new NotBundledException(
                        reason == null
                                ? "this build has no native library for " + platform
                                : new String(reason.readAllBytes(), StandardCharsets.UTF_8));
            }
            Path parent = Path.of(System.getProperty(FOLDER_PROPERTY, System.getProperty("java.io.tmpdir")));
            Path folder = Files.createTempDirectory(parent, "veilsearch").toAbsolutePath();
            Path file = folder.resolve(name);
            try {
                Files.copy(library, file);
                System.load(file.toString());
            } finally {
                // Windows cannot delete a loaded library.
                if (file.toFile().delete() || !Files.exists(file)) {
                    Files.delete(folder);
                }
            }
        }
    }

    private static native int abiVersion();

    private static native int supportedForms();

    private static final class NotBundledException extends IOException {
        NotBundledException(String reason) {
            super(reason);
        }
    }
}
