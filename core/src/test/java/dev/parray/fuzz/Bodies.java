package dev.parray.fuzz;

import dev.parray.fuzz.Expressions.Helper;
import dev.parray.fuzz.Expressions.Local;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Writes the random body of a function of {@code x}. Every loop has a counter that ends it. */
final class Bodies {
    private final Random random;
    private final Expressions expressions;
    private final List<Local> locals;
    private final List<String> loopLabels = new ArrayList<>();
    private final Numeric result;
    private int names;

    private Bodies(Random random, List<Helper> helpers, Numeric result) {
        this.random = random;
        this.expressions = new Expressions(random, helpers);
        this.locals = expressions.locals();
        this.result = result;
    }

    static String write(Random random, List<Helper> helpers, Numeric parameter, Numeric result) {
        Bodies bodies = new Bodies(random, helpers, result);
        bodies.locals.add(new Local("x", parameter, true));
        if (random.nextInt(3) == 0) {
            return "{ return " + bodies.expressions.number(result, 4) + "; }";
        }
        StringBuilder body = new StringBuilder("{\n").append(bodies.declaration());
        for (int i = random.nextInt(1, 4); i > 0; i--) {
            body.append(bodies.statement(2));
        }
        return body + "return " + bodies.everyLocal() + ";\n}";
    }

    /** An expression that depends on all locals, so that none of the work is dead. */
    private String everyLocal() {
        StringBuilder hash = new StringBuilder("0L");
        for (Local local : locals) {
            String bits = local.type().isIntegral() ? local.name() : "Double.hashCode(" + local.name() + ")";
            hash.insert(0, '(').append(" * 31 + ").append(bits).append(')');
        }
        return "(" + result + ") Long.hashCode(" + hash + ")";
    }

    private String statement(int depth) {
        return switch (random.nextInt(depth > 0 ? 16 : 8)) {
            case 0 -> declaration();
            case 1, 2, 3, 4 -> assignment();
            case 5, 6, 7 -> "if (" + expressions.condition(1) + ") " + jump();
            case 8 -> "if (" + expressions.condition(2) + ") " + block(depth);
            case 9 -> "if (" + expressions.condition(2) + ") " + block(depth) + "else " + block(depth);
            case 10 -> switchStatement(depth);
            case 11 -> objects();
            default -> loop(depth);
        };
    }

    private String block(int depth) {
        int scope = locals.size();
        StringBuilder block = new StringBuilder("{\n");
        for (int i = random.nextInt(1, 4); i > 0; i--) {
            block.append(statement(depth - 1));
        }
        locals.subList(scope, locals.size()).clear();
        return block + "}\n";
    }

    private String declaration() {
        Numeric type = Numeric.any(random);
        String value = expressions.number(type, 2);
        locals.add(new Local(newName(), type, true));
        return type + " " + locals.getLast().name() + " = " + value + ";\n";
    }

    private String assignment() {
        Local target = assignable();
        String operator = expressions.pick(List.of(" = ", " += ", " += ", " -= ", " *= "));
        return target.name() + operator + expressions.number(target.type(), 2) + ";\n";
    }

    private String jump() {
        int kind = random.nextInt(loopLabels.isEmpty() ? 4 : 12);
        if (kind == 0) {
            return "if (" + expressions.condition(0) + ") throw new IllegalStateException(\"at \" + x);\n";
        }
        return kind < 4
                ? "return " + expressions.number(result, 2) + ";\n"
                : (kind < 8 ? "break " : "continue ") + expressions.pick(loopLabels) + ";\n";
    }

    private String switchStatement(int depth) {
        StringBuilder text = new StringBuilder("switch (" + expressions.number(Numeric.INT, 1) + " % 5) {\n");
        int spacing = random.nextBoolean() ? 1 : 40;
        for (String label : List.of("case 0", "case 1: case -1", "default", "case " + 2 * spacing)) {
            text.append(label).append(": ").append(block(depth - 1)).append(random.nextBoolean() ? "break;\n" : "");
        }
        return text + "}\n";
    }

    private String loop(int depth) {
        String counter = newName();
        String label = newName();
        String trips =
                expressions.pick(List.of("3", "(intCapture & 3)", "(" + expressions.number(Numeric.INT, 1) + " & 7)"));
        String test = counter + "++ < 5 && " + expressions.condition(1);
        String start = "int " + counter + " = 0; " + label + ": ";
        locals.add(new Local(counter, Numeric.INT, false));
        loopLabels.add(label);
        String body = block(depth);
        loopLabels.removeLast();
        return start
                + switch (random.nextInt(5)) {
                    case 0 -> "while (" + test + ") " + body;
                    case 1 -> "do " + body + "while (" + test + ");\n";
                    case 2 -> "while (true) { if (!(" + test + ")) break;\n" + body + "}\n";
                    default -> "for (; " + counter + " < " + trips + "; " + counter + "++) " + body;
                };
    }

    private String objects() {
        String template = random.nextBoolean()
                ? "Tally @ = new Tally(); @.addIfOdd(%s); if (%s) @.addIfOdd(%s); %s += @.total;\n"
                : "Pair @ = new Pair(0, %s); for (int @i = 0; @i < 4 && %s; @i++) @ = @.plus(new Pair(@i, %s));"
                        + " %s += @.whole() + @.real();\n";
        return template.replace("@", newName())
                .formatted(
                        expressions.number(Numeric.LONG, 1),
                        expressions.condition(1),
                        expressions.number(Numeric.LONG, 1),
                        assignable().name());
    }

    private Local assignable() {
        return expressions.pick(locals.stream().filter(Local::isAssignable).toList());
    }

    private String newName() {
        return "v" + names++;
    }
}
