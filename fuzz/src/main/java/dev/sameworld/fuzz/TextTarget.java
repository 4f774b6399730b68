package dev.sameworld.fuzz;

import java.util.List;
import java.util.regex.PatternSyntaxException;

/** A parser of text that is one call, and has one class of typed error. */
public record TextTarget(Class<? extends Exception> typed, Parser parser, long baseBytes, List<String> samples)
        implements Target {
    @FunctionalInterface
    public interface Parser {
        void parse(byte[] input) throws Exception;
    }

    public TextTarget(Class<? extends Exception> typed, Parser parser, String... samples) {
        this(typed, parser, 4 << 20, List.of(samples));
    }

    @Override
    public List<byte[]> seeds() {
        return samples.stream().map(Pieces::ofTexts).toList();
    }

    @Override
    public boolean run(byte[] input) throws Exception {
        try {
            parser.parse(input);
            return true;
        } catch (Exception e) {
            // These two are arguments' errors by class, but in the JDK's words, which name no place and no cure.
            if (!typed.isInstance(e) || e instanceof NumberFormatException || e instanceof PatternSyntaxException) {
                throw e;
            }
            return false;
        }
    }
}
