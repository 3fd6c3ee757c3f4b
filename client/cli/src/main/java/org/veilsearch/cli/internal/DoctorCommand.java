package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.ingest.Ocr;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description = "Show the kernel and the OCR in use, the keyring's place and whether the service answers.")
final class DoctorCommand extends Subcommand {
    private static final int TIMEOUT_MILLIS = 3000;

    @Option(names = "--json", description = "Print one line of JSON.")
    boolean json;

    @Override
    void run() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("kernel", Kernel.active().toString());
        facts.put("kernels", Kernel.available().stream().map(Kernel::toString).toList());
        Kernel.fallbackReason().ifPresent(reason -> facts.put("kernelProblem", reason));
        facts.put("version", RootCommand.version());
        facts.put("java", Runtime.version().toString());
        facts.put("cores", Runtime.getRuntime().availableProcessors());
        facts.put("tesseract", !Ocr.installedLanguages().isEmpty());
        try {
            facts.put("ocr", Ocr.languages().isEmpty() ? "off" : Ocr.languages());
        } catch (VeilsearchException e) {
            facts.put("ocrProblem", String.valueOf(e.getMessage()));
        }
        facts.put("keyring", home().keyringFile().toString());
        facts.put("keyringExists", Files.exists(home().keyringFile()));
        URI server = home().service().address();
        facts.put("server", server.toString());
        try {
            facts.put("serverIsUp", isUp(server));
        } catch (IOException | IllegalArgumentException e) {
            facts.put("serverIsUp", false);
            facts.put("serverProblem", String.valueOf(e.getMessage()));
        }
        if (json) {
            terminal().printJson(facts);
        } else {
            facts.forEach((name, value) -> print("%-14s %s".formatted(name, value)));
        }
    }

    private static boolean isUp(URI server) throws IOException {
        if (!(URI.create(server + "/actuator/health").toURL().openConnection() instanceof HttpURLConnection http)) {
            return false;
        }
        http.setConnectTimeout(TIMEOUT_MILLIS);
        http.setReadTimeout(TIMEOUT_MILLIS);
        http.setInstanceFollowRedirects(false);
        try (InputStream in = http.getInputStream()) {
            return new String(in.readNBytes(4096), UTF_8).contains("\"UP\"");
        }
    }
}
