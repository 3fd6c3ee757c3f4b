package org.veilsearch.sdk.internal.compact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.FilterCodec;
import org.apache.lucene.codecs.StoredFieldsFormat;
import org.apache.lucene.codecs.StoredFieldsWriter;
import org.apache.lucene.codecs.lucene90.Lucene90StoredFieldsFormat;
import org.apache.lucene.codecs.lucene90.compressing.Lucene90CompressingStoredFieldsFormat;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.SegmentInfo;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.util.BytesRef;
import org.veilsearch.sdk.internal.language.Language;
import org.veilsearch.sdk.internal.language.Stemmer;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Metadata;
import org.veilsearch.sdk.internal.text.Terms;

/** Gives a document its Lucene fields. It is for one thread, and for one document at a time. */
public final class LuceneDocuments {
    /** Has the bare words, of the text, the title, the name and the keywords. */
    static final String WORDS = "words";

    /** Has the title's words again, since they are weighed by the title's own length. */
    static final String TITLE = "title";

    /** Has the terms of all other fields, each of which starts with its field's name. */
    static final String OTHERS = "others";

    static final String STEMS = "stems";
    static final String TITLE_STEMS = "titleStems";
    static final String DATE = "date";
    private static final String TEXT = "text";
    private static final String TITLE_TERMS = Terms.start(Fields.SUBJECT, "");

    /**
     * Lucene's best compression, in a sixth of its usual blocks, so that a snippet inflates 8 kB and not 48. The size is
     * stored with the data, so Lucene's own codec of this name reads it.
     */
    public static final Codec CODEC =
            new FilterCodec("Lucene912", new Lucene912Codec(Lucene912Codec.Mode.BEST_COMPRESSION)) {
                private static final int BLOCK_BYTES = 80 << 10;

                @Override
                public StoredFieldsFormat storedFieldsFormat() {
                    return new Lucene90CompressingStoredFieldsFormat(
                            "Lucene90StoredFieldsHighData",
                            Lucene90StoredFieldsFormat.BEST_COMPRESSION_MODE,
                            BLOCK_BYTES,
                            1024,
                            10) {
                        @Override
                        public StoredFieldsWriter fieldsWriter(
                                Directory directory, SegmentInfo segment, IOContext context) throws IOException {
                            segment.putAttribute(
                                    Lucene90StoredFieldsFormat.MODE_KEY,
                                    Lucene90StoredFieldsFormat.Mode.BEST_COMPRESSION.name());
                            return super.fieldsWriter(directory, segment, context);
                        }
                    };
                }
            };

    private final Analyser analyser;
    private final WordTokens words;
    private final WordTokens title;
    private final WordTokens others;
    private final StemTokens stems;
    private final StemTokens titleStems;
    private final List<Field> indexed;

    public LuceneDocuments(Analyser analyser, Language language) {
        this.analyser = analyser;
        Stemmer stemmer = language.newStemmer();
        words = new WordTokens(analyser);
        title = new WordTokens(analyser);
        others = new WordTokens(analyser);
        stems = new StemTokens(analyser, stemmer);
        titleStems = new StemTokens(analyser, stemmer);
        indexed = List.of(
                field(WORDS, words, IndexOptions.DOCS_AND_FREQS_AND_POSITIONS, true),
                field(TITLE, title, IndexOptions.DOCS_AND_FREQS_AND_POSITIONS, true),
                field(OTHERS, others, IndexOptions.DOCS_AND_FREQS_AND_POSITIONS, false),
                field(STEMS, stems, IndexOptions.DOCS_AND_FREQS, true),
                field(TITLE_STEMS, titleStems, IndexOptions.DOCS_AND_FREQS, true));
    }

    /** The text is stored whole, though only a start of it may be indexed. */
    public List<Field> of(Metadata metadata, Map<String, List<String>> storedFields, String text, String indexedText) {
        List<String> bare = new ArrayList<>(analyser.passages(Fields.BARE, metadata, ""));
        // The text goes first, where its positions are smallest and so take the fewest bytes.
        bare.add(0, indexedText);
        words.start(Map.of(Fields.BARE, bare), Set.of());
        stems.start(bare);
        title.start(Map.of(Fields.SUBJECT, List.of(metadata.title())), Set.of());
        titleStems.start(List.of(metadata.title()));
        Map<String, List<String>> passages = new TreeMap<>();
        Stream.concat(Stream.of(Fields.NAME, Fields.FROM, Fields.TO), Fields.COPIES.stream())
                .forEach(field -> passages.put(field, analyser.passages(field, metadata, "")));
        Set<String> whole = analyser.wholeTerms(metadata);
        whole.addAll(analyser.exactTerms(metadata));
        whole.addAll(FieldColumns.extraTerms(analyser, metadata, storedFields));
        whole.addAll(analyser.wholeTermsOfCopies(metadata));
        others.start(passages, whole);
        List<Field> fields = new ArrayList<>(indexed);
        fields.add(new NumericDocValuesField(DATE, metadata.date().getEpochSecond()));
        // As in the sealed text, half a surrogate pair becomes a question mark.
        fields.add(new StoredField(TEXT, text.getBytes(UTF_8)));
        return fields;
    }

    public static String text(org.apache.lucene.document.Document stored) {
        return new String(textBytes(stored), UTF_8);
    }

    static byte[] textBytes(org.apache.lucene.document.Document stored) {
        BytesRef text = stored.getBinaryValue(TEXT);
        if (text == null) {
            throw PackedDirectory.FORMAT.damaged("a document has no text");
        }
        // Lucene reads each stored value into an array of its own.
        return text.bytes;
    }

    /** The Lucene field that has an index term. */
    static String fieldOf(String term) {
        return Terms.isBare(term) ? WORDS : term.startsWith(TITLE_TERMS) ? TITLE : OTHERS;
    }

    private static Field field(String name, TokenStream tokens, IndexOptions options, boolean weighedByLength) {
        FieldType type = new FieldType();
        type.setIndexOptions(options);
        type.setOmitNorms(!weighedByLength);
        return new Field(name, tokens, type);
    }
}
