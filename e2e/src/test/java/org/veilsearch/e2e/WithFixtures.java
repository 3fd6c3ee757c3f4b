package org.veilsearch.e2e;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.testing.Rig;

/** Tests of what a release stored. They work on copies, so that the fixtures stay as they were written. */
abstract class WithFixtures {
    /** The service's address in the fixtures. No test can count on having that port, so requests to it are redirected. */
    static final URI NAMED_ADDRESS = URI.create("http://127.0.0.1:9");

    private final ProxySelector proxies = ProxySelector.getDefault();
    private final Path fixtures;

    @TempDir
    Path folder;

    WithFixtures(Path fixtures) {
        this.fixtures = fixtures;
    }

    @AfterEach
    void restoreProxies() {
        ProxySelector.setDefault(proxies);
    }

    /** Starts a service on the stored data, or an empty one into which the stored backup is restored. */
    Rig start(boolean fromBackup) throws IOException {
        if (!fromBackup) {
            FileSystemUtils.copyRecursively(fixtures.resolve("service"), folder.resolve("data"));
        }
        Rig rig = new Rig(folder);
        ProxySelector.setDefault(redirectTo(rig.address()));
        if (fromBackup) {
            Path blobs = Files.createDirectories(folder.resolve("backup/blobs"));
            FileSystemUtils.copyRecursively(fixtures.resolve("backup"), folder.resolve("backup"));
            // The backup's blobs are the store's, so they are kept once.
            for (Path blob : Rig.files(fixtures.resolve("service/blobs"))) {
                Files.copy(blob, blobs.resolve(blob.getFileName()));
            }
            new Shell(folder.resolve("operator"), rig.address())
                    .succeed("restore", folder.resolve("backup"), "--keep-access");
        }
        return rig;
    }

    Path copy(String home) throws IOException {
        FileSystemUtils.copyRecursively(fixtures.resolve(home), folder.resolve(home));
        return folder.resolve(home);
    }

    static ProxySelector redirectTo(URI service) {
        Proxy instead = new Proxy(Proxy.Type.HTTP, new InetSocketAddress(service.getHost(), service.getPort()));
        return new ProxySelector() {
            @Override
            public List<Proxy> select(URI address) {
                return List.of(address.getPort() == NAMED_ADDRESS.getPort() ? instead : Proxy.NO_PROXY);
            }

            @Override
            public void connectFailed(URI address, SocketAddress proxy, IOException failure) {}
        };
    }
}
