package org.veilsearch.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;

/** No baseline reaches the run-time class path of another module. */
class IsolationTest {
    private static final String RUN_TIME =
            "//dependency[not(ancestor::dependencyManagement) and not(scope='test')]/artifactId";
    private static final List<String> BASELINES =
            List.of("blst-java", "ntru", "javallier_2.10", "jpbc-api", "jpbc-plaf", "commons-math3");

    @Test
    void onlyThisModuleDependsOnABaseline() throws Exception {
        assertThat(select(Path.of("pom.xml"), RUN_TIME)).containsAll(BASELINES);
        List<String> others = new ArrayList<>(select(Path.of("../pom.xml"), "//module"));
        assertThat(others.remove("benchmarks")).isTrue();
        others.add(".");
        for (String module : others) {
            assertThat(select(Path.of("..", module, "pom.xml"), RUN_TIME))
                    .as(module)
                    .noneMatch(name -> BASELINES.contains(name) || name.equals("veilsearch-benchmarks"));
        }
    }

    private static List<String> select(Path pom, String path) throws Exception {
        NodeList nodes = (NodeList) XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        path,
                        DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(pom.toFile()),
                        XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
    }
}
