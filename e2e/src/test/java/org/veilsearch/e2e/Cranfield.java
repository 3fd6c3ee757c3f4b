package org.veilsearch.e2e;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullMarked;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.SearchOptions;

/** Cleverdon's Cranfield collection, and nDCG@10 on it. The benchmarks compile this file too. */
@NullMarked
public record Cranfield(List<Document> abstracts, List<Question> questions) {
    /** So many hits of each question count. */
    public static final int DEPTH = 10;

    /** A few abstracts have stray markers in their text, so only the first of each kind starts a part. */
    private static final Pattern ABSTRACT = Pattern.compile("(?ms)\\A(\\d+)\\s+^\\.T$(.*?)^\\.A$.*?^\\.W$(.*)");

    /** Takes the folder of the collection's three files. */
    public static Cranfield read(Path folder) throws IOException {
        List<Document> abstracts = entries(folder.resolve("cran.all.1400")).stream()
                .map(entry -> ABSTRACT.matcher(entry).results().findFirst().orElseThrow())
                .map(parts -> Document.named(name(parts.group(1)))
                        .title(parts.group(2).strip().replaceAll("\\s+", " "))
                        .text(parts.group(3).replaceAll("(?m)^\\.[ABW]$", "").strip())
                        .date(Instant.EPOCH)
                        .build())
                .toList();
        List<Question> questions = entries(folder.resolve("cran.qry")).stream()
                .map(entry ->
                        new Question(entry.substring(entry.indexOf(".W") + 2).strip(), new HashSet<>()))
                .toList();
        for (String line : Files.readAllLines(folder.resolve("cranqrel"))) {
            String[] judgment = line.strip().split("\\s+", -1);
            // A judgment numbers its question by its place in the file. Grades 1 to 4 are all relevant, and -1 is not.
            if (Integer.parseInt(judgment[2]) > 0) {
                questions.get(Integer.parseInt(judgment[0]) - 1).relevant().add(name(judgment[1]));
            }
        }
        return new Cranfield(abstracts, questions);
    }

    /** Fills an empty collection, and gives the {@link #score} of its free text search. */
    public double addAndScore(DocumentCollection collection) throws IOException {
        long added = collection.addAll(abstracts).count(AddOutcome.Status.ADDED);
        if (added != abstracts.size()) {
            throw new IllegalStateException("Of " + abstracts.size() + " abstracts, " + added + " were added");
        }
        SearchOptions page = SearchOptions.defaults().withLimit(DEPTH).withSnippets(false);
        return score(question -> collection.search(Query.any(question), page).hits().stream()
                .map(hit -> hit.document().name())
                .toList());
    }

    /** The mean nDCG@10 of all questions. A relevant abstract gains 1, which is divided by log2(rank + 1). */
    public double score(Ranker ranker) throws IOException {
        double sum = 0;
        for (Question question : questions) {
            List<String> names = ranker.best(question.text());
            double gained = 0;
            double ideal = 0;
            for (int rank = 1; rank <= DEPTH; rank++) {
                double gain = Math.log(2) / Math.log(rank + 1);
                gained += rank <= names.size() && question.relevant().contains(names.get(rank - 1)) ? gain : 0;
                ideal += rank <= question.relevant().size() ? gain : 0;
            }
            sum += gained / ideal;
        }
        return sum / questions.size();
    }

    private static List<String> entries(Path file) throws IOException {
        return Pattern.compile("(?m)^\\.I ")
                .splitAsStream(Files.readString(file))
                .skip(1)
                .toList();
    }

    /** Names are searched too, so a bare number would match the numbers in questions. */
    private static String name(String number) {
        return "cran" + number;
    }

    /** A question, with the names of the abstracts that answer it. */
    public record Question(String text, Set<String> relevant) {}

    /** A search engine under test. */
    public interface Ranker {
        /** The names of the abstracts that it finds, best first. */
        List<String> best(String question) throws IOException;
    }
}
