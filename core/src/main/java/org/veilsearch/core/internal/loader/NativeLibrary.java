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
    private static final int ABI_VERSION = 6;

    /** In the order that kernels.h numbers them. */
    private static final List<String> FORMS = List.of("AVX512", "AVX2", "PORTABLE", "NEON");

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

    /** Whether the processor adds floating-point vectors beside its multipliers, and not in them. */
    public static boolean hasSeparateAdders() {
        return FAILURE.isEmpty() && separateAdders();
    }

    /** The number by which the native code knows a form. */
    public static int numberOf(String form) {
        return FORMS.indexOf(form);
    }

    private static Optional<String> load() {
        String external = System.getProperty(LIBRARY_PROPERTY, "");
        try {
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
        } catch (IllegalCallerException e) {
            return notLoaded(e, "allow it with Java's option --enable-native-access");
        } catch (IOException | UnsatisfiedLinkError | RuntimeException e) {
            return notLoaded(
                    e,
                    external.isEmpty()
                            ? "name a folder that allows writing and running code with -D" + FOLDER_PROPERTY
                                    + ", or build Veilsearch on this system"
                            : "leave out -D" + LIBRARY_PROPERTY
                                    + ", or name a file for this system that no other class loader uses");
        }
    }

    private static Optional<String> notLoaded(Throwable cause, String remedy) {
        return Optional.of("the native library did not load (" + cause + "); " + remedy);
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
            loadCopy(library, name);
        }
    }

    /** The folder is new and private, so nobody can swap the file, and each class loader has its own. */
    private static void loadCopy(InputStream library, String name) throws IOException {
        Path parent = Path.of(System.getProperty(FOLDER_PROPERTY, System.getProperty("java.io.tmpdir")));
        Path folder = Files.createTempDirectory(parent, "veilsearch").toAbsolutePath();
        Path file = folder.resolve(name);
        try {
            Files.copy(library, file);
            System.load(file.toString());
        } finally {
            // Windows and NFS may keep a loaded library, which is no reason not to use it.
            file.toFile().delete();
            folder.toFile().delete();
        }
    }

    private static native int abiVersion();

    private static native int supportedForms();

    private static native boolean separateAdders();

    private static final class NotBundledException extends IOException {
        NotBundledException(String reason) {
            super(reason);
        }
    }
}
