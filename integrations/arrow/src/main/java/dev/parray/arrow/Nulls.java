package dev.parray.arrow;

/** What the caller chose to do with nulls. */
sealed interface Nulls {
    record Refuse() implements Nulls {}

    record Drop() implements Nulls {}

    record Fill(Number value) implements Nulls {}
}
