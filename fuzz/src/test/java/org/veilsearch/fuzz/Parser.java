package org.veilsearch.fuzz;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Encoder;

/**
 * One parser, with valid inputs for it. {@code use} reads an input and then uses the result as the product would, and may
 * fail only with a {@link VeilsearchException}.
 *
 * @param tag four letters, with which the fuzzer's input starts: the kind of object, or in lower case anything else
 */
public record Parser(String tag, Consumer<byte[]> use, List<byte[]> seeds) {
    static final int TAG_BYTES = 4;

    /** Larger objects are fuzzed by edits, which keeps inputs small. */
    private static final int MOST_SEED_BYTES = 16 << 10;

    private static final int CHOICES_IN_A_SEED = 64;

    /** Takes bytes as they are, but for checksums: a text, or the fields that {@code use} will seal or sign. */
    public static Parser of(String tag, Consumer<byte[]> use, byte[]... seeds) {
        List<byte[]> blank = Arrays.stream(seeds).map(Checksums::blank).toList();
        if (blank.stream().allMatch(seed -> seed.length <= MOST_SEED_BYTES)) {
            return new Parser(tag, input -> use.accept(Checksums.fill(input)), blank);
        }
        return new Parser(tag, input -> use.accept(Checksums.fill(Edits.apply(input, blank))), Edits.none(blank));
    }

    /** Takes whole objects of the first seed's kind. */
    public static Parser ofObject(Consumer<byte[]> use, byte[]... seeds) {
        return of(new String(seeds[0], 0, TAG_BYTES, US_ASCII), use, seeds);
    }

    /** Also holds the kind to having one encoding: what is accepted must encode to the same bytes. */
    public static <T> Parser ofEncoding(
            Function<byte[], T> decode, Function<T, byte[]> encode, Consumer<T> use, byte[]... seeds) {
        return ofObject(
                bytes -> {
                    T value = decode.apply(bytes);
                    check(Arrays.equals(encode.apply(value), bytes), "a second encoding was accepted");
                    use.accept(value);
                },
                seeds);
    }

    /** The same, for a kind that is held as a secret. */
    public static <T> Parser ofSecret(
            Function<SecretBytes, T> decode, Function<T, SecretBytes> encode, Consumer<T> use, T seed) {
        return ofEncoding(
                bytes -> decode.apply(SecretBytes.copyOf(bytes)),
                value -> encode.apply(value).expose(),
                use,
                encode.apply(seed).expose());
    }

    public static Parser ofText(String tag, Consumer<String> use, String... seeds) {
        return new Parser(
                tag,
                bytes -> use.accept(new String(bytes, UTF_8)),
                Arrays.stream(seeds).map(seed -> seed.getBytes(UTF_8)).toList());
    }

    /**
     * For the computation behind the decoders, which few inputs reach through them. Every input stands for valid operands,
     * so a refusal is a fault too.
     */
    public static Parser ofChoices(String tag, Consumer<Choices> program) {
        return ofHostileChoices(tag, choices -> {
            try {
                program.accept(choices);
            } catch (VeilsearchException refusal) {
                throw new AssertionError("valid operands are refused", refusal);
            }
        });
    }

    /** The same for choices that give well-formed objects, some of which the product is right to refuse. */
    public static Parser ofHostileChoices(String tag, Consumer<Choices> program) {
        byte[] mixed = new byte[CHOICES_IN_A_SEED];
        new Random(1).nextBytes(mixed);
        return new Parser(
                tag, input -> program.accept(new Choices(input)), List.of(new byte[CHOICES_IN_A_SEED], mixed));
    }

    /** For a parser whose documented refusal is of another type. */
    public static <T> T refusing(Class<? extends RuntimeException> refusal, Supplier<T> parse) {
        try {
            return parse.get();
        } catch (RuntimeException e) {
            throw refusal == e.getClass() ? new VeilsearchException(e.getMessage(), e) : e;
        }
    }

    /** Parsers of one kind, among which an input's first byte chooses. */
    public static Parser anyOf(List<Parser> variants) {
        List<byte[]> seeds = IntStream.range(0, variants.size())
                .boxed()
                .flatMap(i -> variants.get(i).seeds.stream()
                        .map(seed -> new Encoder().u8(i).raw(seed).finish()))
                .toList();
        return new Parser(
                variants.get(0).tag,
                input -> {
                    if (input.length > 0) {
                        variants.get((input[0] & 0xff) % variants.size())
                                .use
                                .accept(Arrays.copyOfRange(input, 1, input.length));
                    }
                },
                seeds);
    }

    /** For a second reader of a kind. */
    public Parser tagged(String other) {
        return new Parser(other, use, seeds);
    }

    public static void check(boolean condition, String problem) {
        if (!condition) {
            throw new AssertionError(problem);
        }
    }

    /** The fuzzer's input for each seed. */
    List<byte[]> taggedSeeds() {
        return seeds.stream()
                .map(seed -> new Encoder().raw(tag.getBytes(US_ASCII)).raw(seed).finish())
                .toList();
    }
}
