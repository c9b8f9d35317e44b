package dev.parray.examples.cli;

/**
 * Does for {@code java -jar} what {@code --add-modules jdk.incubator.vector} does, which a manifest cannot say. It
 * relies on a JDK internal that the manifest exports, so an application should pass the flag instead.
 */
final class VectorModule {
    private static final String NAME = "jdk.incubator.vector";

    private VectorModule() {}

    static void load() {
        if (ModuleLayer.boot().findModule(NAME).isEmpty()) {
            try {
                Class.forName("jdk.internal.module.Modules")
                        .getMethod("loadModule", String.class)
                        .invoke(null, NAME);
            } catch (ReflectiveOperationException _) {
                // The programs then run scalar, and PArray's log names the flag.
            }
        }
    }
}
