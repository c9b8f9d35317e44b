package dev.parray.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClosedModuleTest {
    @Test
    void edgesAreFoundInAModuleThatOpensNothing(@TempDir Path folder) throws Exception {
        Path module = Files.writeString(folder.resolve("module-info.java"), "module app { exports app; }");
        Path source = Files.writeString(folder.resolve("App.java"), """
                package app;
                public class App {
                    public static void fill(dev.parray.task.Dataflow flow) {
                        Object notSerialisable = new Object();
                        var a = flow.let("a", () -> 1);
                        flow.let("b", () -> a.get() + notSerialisable.hashCode());
                    }
                }
                """);
        Path classes = folder.resolve("classes");
        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "-proc:none",
                        "--add-reads=app=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "-d",
                        classes.toString(),
                        module.toString(),
                        source.toString());
        assertThat(status).isZero();

        ModuleLayer boot = ModuleLayer.boot();
        Configuration resolved =
                boot.configuration().resolve(ModuleFinder.of(classes), ModuleFinder.of(), Set.of("app"));
        ModuleLayer.Controller layer =
                ModuleLayer.defineModulesWithOneLoader(resolved, List.of(boot), Dataflow.class.getClassLoader());
        Class<?> app = layer.layer().findLoader("app").loadClass("app.App");
        layer.addReads(app.getModule(), Dataflow.class.getModule());
        Dataflow flow = new Dataflow();
        app.getMethod("fill", Dataflow.class).invoke(null, flow);

        assertThat(app.getModule().isOpen("app", Dataflow.class.getModule())).isFalse();
        assertThat(flow.toDot()).contains("a -> b");
    }
}
