package dev.parray.fusion.jit.lift.code;

import dev.parray.gang.work.Scope;
import java.security.CodeSource;
import java.util.List;

/**
 * Who wrote a class. One of this library's comes from the same jar or directory as a class that is known to be. Its
 * package must fit too, since one jar may hold a whole application.
 */
public enum Author {
    JDK,
    /** The module that users call. */
    API,
    ENGINE,
    USER;

    /** By name, as that module is built on this one. */
    private static final List<String> KNOWN_API = List.of("dev.parray.PArray", "dev.parray.task.Par");

    private static final PerClass<Author> AUTHORS = new PerClass<>(Author::find);

    public static Author of(Class<?> type) {
        return AUTHORS.get(type);
    }

    public boolean isLibrary() {
        return this == API || this == ENGINE;
    }

    private static Author find(Class<?> type) {
        if (ClassCode.isJdk(type)) {
            return JDK;
        }
        String name = type.getName();
        if ((name.startsWith("dev.parray.fusion.") && comesWith(type, Author.class))
                || (name.startsWith("dev.parray.gang.") && comesWith(type, Scope.class))) {
            return ENGINE;
        }
        return KNOWN_API.stream().anyMatch(known -> isBeside(type, known)) ? API : USER;
    }

    private static boolean isBeside(Class<?> type, String known) {
        try {
            return type.getPackageName().equals(known.substring(0, known.lastIndexOf('.')))
                    && comesWith(type, Class.forName(known, false, type.getClassLoader()));
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }

    private static boolean comesWith(Class<?> type, Class<?> known) {
        return location(type).equals(location(known));
    }

    /** As text, since comparing URLs looks up their hosts. */
    private static String location(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        return String.valueOf(source == null ? null : source.getLocation());
    }
}
