package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.veilsearch.cli.internal.RootCommand;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.settings.Settings;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * What scripts and programs rely on, one fact to a line, equals the lists in {@code surface/}. Add a line for whatever is
 * new; {@code .ci/compatibility} fails if a released one is gone. What a caller must give is a single line for each
 * command, route or message, so that asking for more changes that line.
 */
class SurfaceTest extends WithGateway {
    @Test
    void commands() throws IOException {
        assertListed("commands", facts(RootCommand.describe()));
    }

    @Test
    void routesOfTheService() throws IOException {
        assertListed("service", facts(rig.address()));
    }

    @Test
    void routesOfTheGateway() throws IOException {
        assertListed("gateway", facts(gateway.address()));
    }

    @Test
    void settings() throws IOException, ClassNotFoundException {
        assertListed(
                "settings",
                Stream.of(
                                facts("service veilsearch", Settings.class),
                                facts(
                                        "starter veilsearch",
                                        Class.forName("org.veilsearch.starter.internal.VeilsearchProperties")),
                                facts(
                                        "gateway veilsearch.gateway",
                                        Class.forName("org.veilsearch.gateway.internal.GatewayLimits")))
                        .flatMap(Function.identity()));
    }

    @Test
    void errorCodes() throws IOException {
        assertListed("errors", Arrays.stream(ErrorCode.values()).map(code -> code.wireName() + " " + code.status()));
    }

    private static void assertListed(String list, Stream<String> facts) throws IOException {
        List<String> found = facts.sorted().toList();
        Path copy = Files.createDirectories(Path.of("target/surface")).resolve(list + ".txt");
        Files.write(copy, found);

        assertThat(found)
                .as("as in " + copy)
                .containsExactlyInAnyOrderElementsOf(
                        Files.readAllLines(Path.of("src/test/resources/surface", list + ".txt")));
    }

    private static Stream<String> facts(CommandSpec command) {
        String name = command.qualifiedName();
        Stream<String> arguments = command.args().stream()
                .filter(argument -> !argument.inherited())
                .flatMap(argument -> names(argument)
                        .map(each -> name + " " + each + " takes " + argument.arity()
                                + (argument.isMultiValue() ? ", repeatedly" : "")));
        String required = name + " requires "
                + command.args().stream()
                        .filter(ArgSpec::required)
                        .flatMap(argument -> names(argument).limit(1))
                        .sorted()
                        .toList();
        Stream<String> below = command.subcommands().values().stream().flatMap(each -> facts(each.getCommandSpec()));
        return Stream.of(Stream.of(required), arguments, below).flatMap(Function.identity());
    }

    private static Stream<String> names(ArgSpec argument) {
        return argument instanceof OptionSpec option
                ? Arrays.stream(option.names())
                : Stream.of("#" + ((PositionalParamSpec) argument).index());
    }

    private static Stream<String> facts(String prefix, Class<?> settings) {
        return settings.isRecord()
                ? Arrays.stream(settings.getRecordComponents())
                        .flatMap(part -> facts(prefix + "." + part.getName(), part.getType()))
                : Stream.of(prefix + " " + settings.getSimpleName());
    }

    private static Stream<String> facts(URI server) {
        JsonNode api = JsonMapper.shared()
                .readTree(new RawHttp(server, "")
                        .send("GET", "/v3/api-docs", new byte[0])
                        .body());
        List<String> facts = new ArrayList<>();
        api.get("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, operation) -> {
                    String route = method.toUpperCase(Locale.ROOT) + " " + path;
                    facts.add(route + " requires "
                            + operation
                                    .path("parameters")
                                    .valueStream()
                                    .filter(parameter ->
                                            parameter.path("required").asBoolean(false))
                                    .map(parameter -> parameter.get("name").asString())
                                    .sorted()
                                    .toList());
                    operation
                            .path("parameters")
                            .forEach(parameter -> addLeaves(
                                    route + " " + parameter.get("in").asString() + " "
                                            + parameter.get("name").asString(),
                                    parameter.get("schema"),
                                    facts));
                    addLeaves(route + " takes", operation.path("requestBody"), facts);
                    operation.get("responses").forEachEntry((status, answer) -> {
                        facts.add(route + " gives " + status);
                        addLeaves(route + " gives " + status, answer, facts);
                    });
                }));
        api.path("components").path("schemas").forEachEntry((name, schema) -> {
            facts.add(name + " requires "
                    + schema.path("required")
                            .valueStream()
                            .map(JsonNode::asString)
                            .sorted()
                            .toList());
            schema.path("properties").forEachEntry((field, type) -> addLeaves(name + "." + field, type, facts));
        });
        return facts.stream();
    }

    private static void addLeaves(String path, JsonNode node, List<String> facts) {
        if (node.isValueNode()) {
            facts.add(path + " " + node.asString().replace("#/components/schemas/", ""));
        } else if (node.isArray()) {
            node.forEach(item -> addLeaves(path, item, facts));
        }
        node.forEachEntry((key, value) -> {
            if (!(value.isString() && List.of("description", "example").contains(key))) {
                addLeaves(List.of("content", "schema").contains(key) ? path : path + " " + key, value, facts);
            }
        });
    }
}
