package dev.parray.properties;

import dev.parray.PArray;
import dev.parray.PIntArray;
import java.io.IOException;
import java.io.InputStream;

/** Pipelines whose lambdas stay the same from call to call, while what they capture does not. */
public final class Shapes {
    /** Something that a lambda captures, and asks for a part of each element. */
    public interface Term {
        int at(int index);
    }

    /** The width of a nest's rows. */
    public static final int ROW = 20;

    private Shapes() {}

    /** A new copy of this class, about whose lambdas the library knows nothing yet. */
    static Class<?> freshCopy() {
        return new Copier().copy();
    }

    public static int[] into(int length, int[] table, Term term, int[] destination) {
        elements(length, table, term).into(destination);
        return destination;
    }

    public static int[] zipWithReverse(int length, int[] table, Term term, int[] destination) {
        PIntArray elements = elements(length, table, term);
        elements.zipWith(elements.reverse(), (a, b) -> 3 * a - b).into(destination);
        return destination;
    }

    public static int[] filter(int length, int[] table, Term term, int[] destination) {
        return PArray.indices(length)
                .filter(i -> ((table[i] + (term == null ? 0 : term.at(i))) & 7) != 0)
                .toArray();
    }

    public static int[] gather(int length, int[] table, Term term, int[] destination) {
        return elements(length, table, term)
                .gather(PArray.indices(2 * length).map(i -> length - 1 - i / 2))
                .toArray();
    }

    public static int[] nest(int length, int[] table, Term term, int[] destination) {
        PArray.indices(length / ROW)
                .map(row -> PArray.indices(row * ROW, (row + 1) * ROW)
                        .map(i -> table[i] + (term == null ? 0 : term.at(i)))
                        .reduce(0, Integer::sum))
                .into(destination);
        return destination;
    }

    public static int[] rowsReadTwice(int length, int[] table, Term term, int[] destination) {
        return elements(length, table, term)
                .chunked(ROW)
                .mapToInt(row -> (int) row.sum() - row.max().orElseThrow())
                .toArray();
    }

    public static int[] capturedLazyArray(int length, int[] table, Term term, int[] destination) {
        PIntArray captured = elements(length, table, term);
        PArray.indices(length)
                .map(i -> 3 * captured.get(i) - captured.get(length - 1 - i))
                .into(destination);
        return destination;
    }

    private static PIntArray elements(int length, int[] table, Term term) {
        return PArray.indices(length).map(i -> table[i] + (term == null ? 0 : term.at(i)));
    }

    /** Its parent serves every other class, and the class file from which the lambdas are lifted. */
    private static final class Copier extends ClassLoader {
        Copier() {
            super(Shapes.class.getClassLoader());
        }

        Class<?> copy() {
            try (InputStream file = Shapes.class.getResourceAsStream("Shapes.class")) {
                byte[] bytes = file.readAllBytes();
                return defineClass(Shapes.class.getName(), bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new LinkageError("Shapes has no class file", e);
            }
        }
    }
}
