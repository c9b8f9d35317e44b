package dev.parray.fusion.jit.lift;

import dev.parray.fusion.jit.lift.Symbol.Closure;
import dev.parray.fusion.jit.lift.Symbol.Instance;
import dev.parray.fusion.jit.lift.Symbol.Known;
import dev.parray.fusion.jit.lift.code.Author;
import dev.parray.fusion.jit.lift.code.ClassCode;
import dev.parray.fusion.jit.lift.code.MethodCode;
import java.lang.reflect.AccessFlag;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Inlines calls. */
final class Inliner {
    /** The most methods inlined into one another. */
    static final int MAX_DEPTH = 48;
    /** How often one method may be inlined into itself: a combinator may, for each of the functions that it wraps. */
    private static final int MAX_REPEATS = 8;

    private final Context context;
    private final Intrinsics intrinsics;
    private final Deque<MethodCode> stack = new ArrayDeque<>();

    Inliner(Context context, Intrinsics intrinsics) {
        this.context = context;
        this.intrinsics = intrinsics;
    }

    /** Takes the receiver, if there is one, as the first argument. The result of a void method means nothing. */
    Symbol invoke(Target target, List<Symbol> arguments, Lanes lanes) throws Refusal {
        Symbol result;
        try {
            result = intrinsics.call(target.owner(), target.name(), arguments, lanes.mask());
        } catch (Refusal refusal) {
            throw refusal.fromIntrinsic();
        }
        if (result != null) {
            context.faults++;
            return context.inward(result);
        }
        result = JdkMethods.call(context, target, arguments, lanes);
        if (result != null) {
            return result;
        }
        MethodCode method = Dispatch.find(target.owner(), target);
        if (method.is(AccessFlag.STATIC) != target.isStatic()) {
            throw Names.changedOnDisk(target.label());
        }
        if (target.isVirtual() && Dispatch.canBeOverridden(method, target.owner())) {
            return invokeVirtual(target, method, arguments, lanes);
        }
        if (!target.isStatic()) {
            context.heap.requireNonNull(arguments.getFirst(), lanes);
        } else if (!method.is(AccessFlag.PRIVATE) || !method.is(AccessFlag.SYNTHETIC)) {
            requireInitialised(method.owner(), lanes);
        }
        return inline(target, method, arguments, lanes);
    }

    Instance allocate(Class<?> type, Lanes lanes) throws Refusal {
        if (Throwable.class.isAssignableFrom(type)) {
            throw Activation.catches();
        }
        requireInitialised(type, lanes);
        return Instances.create(context, type, lanes);
    }

    static Refusal takesLock() {
        return new Refusal("takes a lock", "move the synchronized code to a stage of its own");
    }

    private Symbol invokeVirtual(Target target, MethodCode resolved, List<Symbol> arguments, Lanes lanes)
            throws Refusal {
        Symbol receiver = arguments.getFirst();
        MethodCode method = Dispatch.select(classOf(receiver, target, lanes), resolved, target);
        if (!method.is(AccessFlag.ABSTRACT)) {
            return inline(target, method, arguments, lanes);
        }
        Closure closure = receiver instanceof Closure created ? created : Closures.open(context, receiver, target);
        return Closures.call(context, closure, target, arguments.subList(1, arguments.size()), lanes);
    }

    private Class<?> classOf(Symbol receiver, Target target, Lanes lanes) throws Refusal {
        if (receiver instanceof Instance instance) {
            return instance.type();
        }
        if (receiver instanceof Closure closure) {
            return closure.type();
        }
        if (receiver instanceof Known known) {
            Object sample = known.sample();
            if (sample == null) {
                // What another receiver would do has not been seen, so nothing is proved of one.
                context.heap.guard(known, Guards.IS_NULL);
                throw context.bail(lanes);
            }
            context.heap.guard(known, Guards.hasClass(sample.getClass()));
            return sample.getClass();
        }
        context.heap.requireNonNull(receiver, lanes);
        throw Heap.notFixed("calls " + target.label() + " on");
    }

    private Symbol inline(Target target, MethodCode method, List<Symbol> arguments, Lanes lanes) throws Refusal {
        if (stack.size() >= MAX_DEPTH || stack.stream().filter(method::equals).count() >= MAX_REPEATS) {
            throw stack.contains(method)
                    ? new Refusal("calls " + target.label() + " recursively", "write the recursion as a loop")
                    : new Refusal("nests calls more than " + MAX_DEPTH + " deep; flatten them");
        }
        stack.push(method);
        try {
            requireLoadedCode(method.owner());
            if (method.is(AccessFlag.NATIVE)) {
                throw new Refusal("calls the native method " + target.label(), "move it to a stage of its own");
            }
            if (method.is(AccessFlag.SYNCHRONIZED)) {
                throw takesLock();
            }
            return new Activation(context, method).run(arguments, lanes);
        } catch (Refusal refusal) {
            throw switch (Author.of(method.owner())) {
                case JDK -> refusal.insideJdk(target);
                case API -> isPublic(method) ? refusal.insideOperation(target) : refusal;
                default -> refusal;
            };
        } finally {
            stack.pop();
        }
    }

    private static boolean isPublic(MethodCode method) {
        return method.is(AccessFlag.PUBLIC) && method.owner().accessFlags().contains(AccessFlag.PUBLIC);
    }

    private void requireLoadedCode(Class<?> type) throws Refusal {
        ClassCode code = ClassCode.of(type);
        if (!context.examines && !code.isProven()) {
            throw new Refusal(
                    "uses " + type.getName() + ", whose class file may not be the code that was loaded: it is"
                            + " remote, or was written after the JVM started",
                    "restart the JVM, or load it from a local jar");
        }
        if (Author.of(type) == Author.USER) {
            context.arguments.slot(null, new Source.Unchanged(code.weak()));
        }
    }

    /** A class whose code is running has been initialised, or is being initialised by this very thread. */
    private void requireInitialised(Class<?> type, Lanes lanes) throws Refusal {
        if (stack.stream().noneMatch(method -> isOrExtends(method.owner(), type))) {
            context.heap.requireInitialised(type, lanes);
        }
    }

    private static boolean isOrExtends(Class<?> type, Class<?> ancestor) {
        return type == ancestor || (!ancestor.isInterface() && ancestor.isAssignableFrom(type));
    }
}
