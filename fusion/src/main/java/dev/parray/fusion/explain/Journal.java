package dev.parray.fusion.explain;

import dev.parray.fusion.exec.Evaluation;
import dev.parray.fusion.exec.Observer;
import dev.parray.fusion.exec.Settings;
import dev.parray.fusion.expr.Node;
import dev.parray.fusion.jit.lift.code.Author;
import dev.parray.fusion.plan.Stage;
import dev.parray.gang.work.Scope;
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Collects the sections of an {@link Explanation}. The tasks that a run starts may add theirs from other threads. */
public final class Journal extends Observer {
    /** Later sections are only counted, so that a long run takes neither much memory nor much longer. */
    private static final int MOST_SECTIONS = 100;

    private final boolean namesCalls;
    private final List<Explanation.Section> sections = new ArrayList<>();
    private final Map<Thread, Integer> latest = new HashMap<>();
    private int passes;
    private int algorithms;
    private int intermediates;

    Journal(boolean namesCalls) {
        this.namesCalls = namesCalls;
    }

    /** Runs {@code work}, and gives the plan of what it did. */
    public static Explanation record(Runnable work) {
        Journal journal = new Journal(true);
        Scope scope = Scope.current();
        return Scope.call(scope.crew(), Settings.of(scope).withObserver(journal), () -> {
            work.run();
            return journal.explanation();
        });
    }

    synchronized Explanation explanation() {
        return new Explanation(sections, passes, algorithms, intermediates);
    }

    @Override
    public <T> T evaluate(Scope scope, Settings settings, Function<Evaluation, T> operation) {
        return operation.apply(new NotedRun(scope, settings, this));
    }

    /** Returns the index of the new section. */
    synchronized int pass(List<Stage> stages, long extent, Supplier<List<String>> lines, List<Integer> inputs) {
        passes++;
        return add(
                "pass " + passes + (extent == Node.UNKNOWN ? "" : " over " + extent + " positions"),
                stages,
                lines,
                inputs);
    }

    @Override
    public synchronized void algorithm(long length, String method) {
        algorithms++;
        add("algorithm over " + length + " positions: " + method, List.of(), List::of, List.of());
    }

    @Override
    public void temporary(String contents) {
        intermediate("temporary: " + contents);
    }

    synchronized void intermediate(String line) {
        intermediates++;
        note(line);
    }

    /** Adds a line to this thread's last section. */
    synchronized void note(String line) {
        Integer index = latest.get(Thread.currentThread());
        if (index != null) {
            sections.set(index, sections.get(index).with(line));
        }
    }

    private int add(String title, List<Stage> stages, Supplier<List<String>> lines, List<Integer> inputs) {
        if (sections.size() == MOST_SECTIONS) {
            latest.remove(Thread.currentThread());
            return MOST_SECTIONS;
        }
        latest.put(Thread.currentThread(), sections.size());
        sections.add(new Explanation.Section(namesCalls ? call() : "", title, stages, lines.get(), inputs));
        return sections.size() - 1;
    }

    /** The public operation that is running and the line that called it, as in {@code sorted at Prices.java:12}. */
    private static String call() {
        // A method reference is a hidden frame, and has no line.
        List<StackFrame> frames = StackWalker.getInstance(
                        Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES))
                .walk(stack -> stack.toList());
        String operation = "evaluation";
        boolean isCalled = false;
        for (StackFrame frame : frames) {
            Author author = Author.of(frame.getDeclaringClass());
            if (author == Author.USER && !frame.getDeclaringClass().isHidden()) {
                return operation + " at " + frame.getFileName() + ":" + frame.getLineNumber();
            }
            isCalled |= author == Author.USER;
            boolean isPublic = frame.getDeclaringClass().accessFlags().contains(AccessFlag.PUBLIC);
            operation = author == Author.API && isPublic && !isCalled ? frame.getMethodName() : operation;
        }
        return operation;
    }
}
