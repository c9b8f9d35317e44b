package dev.parray.fusion.exec;

import dev.parray.gang.work.Scope;
import java.util.function.Function;
import java.util.function.Supplier;

/** Hears of the work that is done in a scope, to explain it. This one, which is the usual, ignores it all. */
public class Observer {
    public static final Observer NONE = new Observer();

    protected Observer() {}

    public static Observer current() {
        return Settings.of(Scope.current()).observer();
    }

    /** Runs work that is too small to belong in a plan. */
    public static <T> T unobserved(Supplier<T> work) {
        Scope scope = Scope.current();
        Settings settings = Settings.of(scope);
        return settings.observer().isListening()
                ? Scope.call(scope.crew(), settings.withObserver(NONE), work)
                : work.get();
    }

    public final boolean isListening() {
        return !equals(NONE);
    }

    /** Runs one terminal operation. Its scope is not observed, so the pipelines inside its functions are not. */
    public <T> T evaluate(Scope scope, Settings settings, Function<Evaluation, T> operation) {
        return operation.apply(new Evaluation(scope, settings, true));
    }

    /** Notes work that is not a fused loop, after the loop that feeds it. */
    public void algorithm(long length, String method) {}

    /** Notes a temporary array of the loop or algorithm that this thread noted last. */
    public void temporary(String contents) {}
}
