package org.veilsearch.sdk.internal.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.Snippet.Span;

/** Cuts a snippet out of a text whose matches are known. */
final class SnippetCutter {
    static final int MAX_CHARS = 160;

    /** How far a cut moves to fall between words. */
    private static final int SLACK_CHARS = 20;

    private SnippetCutter() {}

    /** The snippet of a text, given its matches in the order of their starts. */
    static Snippet cut(String text, List<Match> matches) {
        Line line = Line.of(text, matches);
        Span best = bestStretch(line.matches());
        Span window = window(line.text(), best);
        return new Snippet(
                Characters.encodable(line.text().substring(window.start(), window.end())),
                highlights(line.matches(), window));
    }

    /** The first stretch that fits a snippet and has the most different leaves. */
    private static Span bestStretch(List<Match> matches) {
        int[] perLeaf = new int[matches.stream().mapToInt(Match::leaf).max().orElse(0) + 1];
        int leaves = 0;
        int bestLeaves = 0;
        List<Match> best = List.of();
        int first = 0;
        for (int last = 0; last < matches.size(); last++) {
            leaves += perLeaf[matches.get(last).leaf()]++ == 0 ? 1 : 0;
            // A first match whose leaf comes again adds nothing but length.
            while (first < last
                    && (matches.get(last).end() - matches.get(first).start() > MAX_CHARS
                            || perLeaf[matches.get(first).leaf()] > 1)) {
                leaves -= --perLeaf[matches.get(first++).leaf()] == 0 ? 1 : 0;
            }
            if (leaves > bestLeaves) {
                bestLeaves = leaves;
                best = matches.subList(first, last + 1);
            }
        }
        int start = best.isEmpty() ? 0 : best.get(0).start();
        return new Span(start, best.stream().mapToInt(Match::end).max().orElse(0));
    }

    /** The part of the line to show. A third of its spare room goes to what comes before the stretch. */
    private static Span window(String line, Span stretch) {
        int spare = Math.max(0, MAX_CHARS - (stretch.end() - stretch.start()));
        int start = Math.max(0, Math.min(stretch.start() - spare / 3, line.length() - MAX_CHARS));
        if (start > 0) {
            int word = line.indexOf(' ', start - 1) + 1;
            if (word > 0 && word <= Math.min(stretch.start(), start + SLACK_CHARS)) {
                start = word;
            } else if (Characters.wholeCharacter(line, start) != start) {
                start++;
            }
        }
        int end = Math.min(line.length(), start + MAX_CHARS);
        if (end < line.length()) {
            int space = line.lastIndexOf(' ', end);
            boolean near = space >= Math.max(Math.min(stretch.end(), end - 1), end - SLACK_CHARS);
            end = near ? space : Characters.wholeCharacter(line, end);
        }
        return new Span(start, end);
    }

    static List<Span> highlights(List<Match> matches, Span window) {
        List<Span> spans = new ArrayList<>();
        for (Match match : matches) {
            int start = Math.max(match.start(), window.start()) - window.start();
            int end = Math.min(match.end(), window.end()) - window.start();
            if (start >= end) {
                continue;
            }
            int last = spans.size() - 1;
            if (last >= 0 && start <= spans.get(last).end()) {
                spans.set(
                        last,
                        new Span(
                                spans.get(last).start(),
                                Math.max(end, spans.get(last).end())));
            } else {
                spans.add(new Span(start, end));
            }
        }
        return spans;
    }

    /** The parts of the text that a snippet can reach, with each run of blanks as one space, and the matches' places. */
    private record Line(String text, List<Match> matches) {
        static Line of(String text, List<Match> matches) {
            int[] places = matches.stream()
                    .flatMapToInt(match -> IntStream.of(match.start(), match.end()))
                    .sorted()
                    .distinct()
                    .toArray();
            int[] moved = new int[places.length];
            StringBuilder line = new StringBuilder();
            int read = 0;
            for (int i = 0; i < places.length; i++) {
                int context = startOfContext(text, read, places[i]);
                for (int reach = line.length() + 2 * MAX_CHARS; read < places[i]; read++) {
                    if (line.length() >= reach) {
                        read = Math.max(read, context);
                    }
                    append(line, text.charAt(read));
                }
                moved[i] = line.length();
            }
            int reach = line.length() + 2 * MAX_CHARS;
            while (read < text.length() && line.length() < reach) {
                append(line, text.charAt(read++));
            }
            String collapsed = line.toString().trim();
            return new Line(
                    collapsed,
                    matches.stream()
                            .map(match -> new Match(
                                    Math.min(collapsed.length(), moved[Arrays.binarySearch(places, match.start())]),
                                    Math.min(collapsed.length(), moved[Arrays.binarySearch(places, match.end())]),
                                    match.leaf()))
                            .toList());
        }

        /** The earliest index at which a snippet can start and still reach the place. */
        private static int startOfContext(String text, int from, int place) {
            int start = place;
            for (int visible = 0; start > from && visible < 2 * MAX_CHARS; ) {
                visible += Characters.isBlank(text.charAt(--start)) ? 0 : 1;
            }
            return start;
        }

        private static void append(StringBuilder line, char c) {
            if (!Characters.isBlank(c)) {
                line.append(c);
            } else if (!line.isEmpty() && line.charAt(line.length() - 1) != ' ') {
                line.append(' ');
            }
        }
    }
}
