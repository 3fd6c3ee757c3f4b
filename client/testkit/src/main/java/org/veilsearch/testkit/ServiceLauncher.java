package org.veilsearch.testkit;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.jar.Attributes;
import java.util.jar.JarFile;

/**
 * Runs the service's jar until standard input ends, so that the service goes with the tests even if they are killed. This
 * class alone is copied to the child JVM, so it uses only the JDK.
 */
final class ServiceLauncher {
    private ServiceLauncher() {}

    /** The arguments are the jar, which is on the class path, and then the service's own. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        try (JarFile jar = new JarFile(arguments[0])) {
            Class.forName(jar.getManifest().getMainAttributes().getValue(Attributes.Name.MAIN_CLASS))
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
        }
        System.in.transferTo(OutputStream.nullOutputStream());
        Runtime.getRuntime().halt(0);
    }
}
