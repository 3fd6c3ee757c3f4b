package org.veilsearch.cli.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.veilsearch.cli.internal.RootCommand;
import org.veilsearch.cli.internal.Terminal;
import org.veilsearch.sdk.internal.concurrent.UncheckedWaits;
import org.veilsearch.testing.Rig;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the command line in this process, as one user with their own variables. */
public final class Shell {
    public final Map<String, String> variables = new HashMap<>();
    public String input = "";

    public Shell(Path home, URI server) {
        variables.put("VEILSEARCH_HOME", home.toString());
        variables.put("VEILSEARCH_PASSPHRASE", "correct horse");
        variables.put("VEILSEARCH_SERVER", server.toString());
        variables.put("VEILSEARCH_TOKEN", Rig.ADMIN_TOKEN);
    }

    public Shell with(String variable, Object value) {
        Shell other = new Shell(Path.of(""), URI.create(""));
        other.variables.putAll(variables);
        other.variables.put(variable, value.toString());
        return other;
    }

    public Result run(Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = RootCommand.run(
                new Terminal(variables, new ByteArrayInputStream(input.getBytes(UTF_8)), out, err),
                Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
        return new Result(status, out.toByteArray(), err.toString(UTF_8));
    }

    /** Runs a command that listens, until the result is closed. */
    public Server start(Object... arguments) {
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        Thread thread = new Thread(() -> RootCommand.run(
                new Terminal(variables, InputStream.nullInputStream(), said, said),
                Arrays.stream(arguments).map(Object::toString).toArray(String[]::new)));
        thread.start();
        while (thread.isAlive()) {
            Matcher address = Pattern.compile("at (https?://[\\d.:]+)[;\\n]").matcher(said.toString(UTF_8));
            if (address.find()) {
                return new Server(thread, URI.create(address.group(1)));
            }
            UncheckedWaits.sleep(20);
        }
        throw new AssertionError(said.toString(UTF_8));
    }

    public record Server(Thread thread, URI address) implements AutoCloseable {
        @Override
        public void close() {
            thread.interrupt();
            assertDoesNotThrow(() -> thread.join());
        }
    }

    public Result succeed(Object... arguments) {
        Result result = run(arguments);
        assertThat(result.status).as(result.err).isZero();
        return result;
    }

    /** Asserts the status, one line of error and no result, and returns the line. */
    public String fail(int status, Object... arguments) {
        Result result = run(arguments);
        assertThat(result.err).startsWith("error: ").hasLineCount(1).doesNotContain("Exception", "has a fault");
        assertThat(result.out()).isEmpty();
        assertThat(result.status).as(result.err).isEqualTo(status);
        return result.err;
    }

    public List<String> find(String collection, String query) {
        return names(succeed("search", collection, query, "--json", "--limit", 0)
                .json()
                .get(0));
    }

    public static List<String> names(JsonNode answer) {
        return answer.get("hits")
                .valueStream()
                .map(hit -> hit.get("name").asString())
                .toList();
    }

    public record Result(int status, byte[] bytes, String err) {
        public String out() {
            return new String(bytes, UTF_8);
        }

        public List<JsonNode> json() {
            return out().lines().map(JsonMapper.shared()::readTree).toList();
        }
    }
}
