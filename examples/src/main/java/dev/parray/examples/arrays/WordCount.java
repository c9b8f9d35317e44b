package dev.parray.examples.arrays;

import dev.parray.Deferred;
import dev.parray.PArray;
import dev.parray.PIntArray;
import java.lang.foreign.MemorySegment;

/** What {@code wc} counts, in one pass over text that may be a mapped file of any size. */
public record WordCount(long lines, long words, long bytes) {
    public static WordCount of(MemorySegment text) {
        PIntArray bytes = PArray.ofBytes(text);
        Deferred<Long> lines = lineEnds(bytes);
        Deferred<Long> words = wordStarts(bytes);
        PArray.evaluate(lines, words);
        return new WordCount(lines.get(), words.get(), bytes.count());
    }

    public static Deferred<Long> lineEnds(PIntArray bytes) {
        return bytes.filter(character -> character == '\n').deferred().count();
    }

    /** A word starts wherever white space, or the start of the text, is followed by anything else. */
    public static Deferred<Long> wordStarts(PIntArray bytes) {
        PIntArray previous = PArray.of(' ').append(bytes).slice(0, bytes.count());
        return previous.zipWith(bytes, (before, here) -> isSpace(before) && !isSpace(here) ? 1 : 0)
                .deferred()
                .sum();
    }

    private static boolean isSpace(int character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }
}
