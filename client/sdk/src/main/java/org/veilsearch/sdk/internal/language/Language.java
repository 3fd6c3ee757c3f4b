package org.veilsearch.sdk.internal.language;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.lucene.analysis.Analyzer;
import org.jspecify.annotations.Nullable;

/** A language whose inflections and stop words free text follows. There is one instance for each, and it is thread-safe. */
public final class Language {
    /** Each entry is a name, the package of Lucene's analyzer or '-', and the language's codes. */
    private static final List<Language> ALL = parse("""
            arabic ar ar, armenian hy hy, basque eu eu, bengali bn bn, brazilian br pt-br, bulgarian bg bg,
            catalan ca ca, czech cz cs, danish da da, dutch nl nl, english en en, estonian et et, finnish fi fi,
            french fr fr, galician gl gl, german de de, greek el el, hindi hi hi, hungarian hu hu, indonesian id id,
            irish ga ga, italian it it, latvian lv lv, lithuanian lt lt, nepali ne ne, norwegian no no nb nn,
            persian - fa, portuguese pt pt, romanian ro ro, russian ru ru, serbian sr sr, sorani ckb ku ckb,
            spanish es es, swedish sv sv, tamil ta ta, telugu te te, turkish tr tr, yiddish - yi, none -""");

    public static final Language ENGLISH = named("english");

    private final String name;
    private final String lucenePackage;
    private final List<String> codes;
    private @Nullable Analyzer analyzer;

    private Language(List<String> entry) {
        name = entry.get(0);
        lucenePackage = entry.get(1);
        codes = entry.subList(2, entry.size());
    }

    /** The language with this English name or ISO 639-1 code, in any case. */
    public static Language named(String name) {
        String sought = name.strip().toLowerCase(Locale.ROOT);
        for (Language language : ALL) {
            if (language.name.equals(sought) || language.codes.contains(sought)) {
                return language;
            }
        }
        throw new IllegalArgumentException("There is no stemmer for the language '" + name
                + "'. Give one of these, or its two-letter code: " + String.join(", ", names()));
    }

    /** The names of all languages, and last "none", which has no inflections and no stop words. */
    public static List<String> names() {
        return ALL.stream().map(Language::name).toList();
    }

    /** The English name, in lower case. */
    public String name() {
        return name;
    }

    public Stemmer newStemmer() {
        return new Stemmer(name.equals("none") ? null : analyzer());
    }

    @Override
    public String toString() {
        return name;
    }

    private synchronized Analyzer analyzer() {
        if (analyzer == null) {
            analyzer = switch (name) {
                case "persian" -> AssembledAnalyzers.persian();
                case "yiddish" -> AssembledAnalyzers.yiddish();
                default -> load();
            };
        }
        return analyzer;
    }

    /** The class is found by its name, so that a command loads only the language that it uses. */
    private Analyzer load() {
        String className = "org.apache.lucene.analysis." + lucenePackage + "." + Character.toUpperCase(name.charAt(0))
                + name.substring(1) + "Analyzer";
        try {
            return Class.forName(className)
                    .asSubclass(Analyzer.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "Cannot load " + className + ". Put lucene-analysis-common on the class path", e);
        }
    }

    private static List<Language> parse(String table) {
        List<Language> languages = new ArrayList<>();
        for (String entry : table.split(",", -1)) {
            languages.add(new Language(List.of(entry.strip().split(" ", -1))));
        }
        return languages;
    }
}
