package dev.parray.arrow;

/** One step on the way from a column down to its numbers. */
sealed interface Step {
    record IntoLists() implements Step {}

    record IntoField(String name) implements Step {}
}
