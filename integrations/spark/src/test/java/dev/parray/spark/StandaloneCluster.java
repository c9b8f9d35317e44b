package dev.parray.spark;

import static dev.parray.spark.Jobs.LOOPBACK;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.launcher.JavaModuleOptions;

/**
 * A master and two workers on the loopback address, in processes of their own. Their Spark home is made of the jars that
 * Maven resolved. PArray and the tests are not among those: they reach the executors as an application's jars do.
 */
final class StandaloneCluster implements AutoCloseable {
    static final int WORKERS = 2;

    private final Path home;
    private final String url;
    private final List<String> applicationJars = new ArrayList<>();
    private final List<Process> processes = new ArrayList<>();
    private final Thread stopAtExit = new Thread(this::stop);

    StandaloneCluster(Path home) throws IOException {
        this.home = home;
        install();
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK))) {
            port = free.getLocalPort();
        }
        this.url = "spark://" + LOOPBACK + ":" + port;
        Runtime.getRuntime().addShutdownHook(stopAtExit);
        start("master", "master.Master", "--port", "" + port);
        for (int i = 0; i < WORKERS; i++) {
            String folder = home.resolve("work" + i).toString();
            start("worker" + i, "worker.Worker", "--cores", "1", "--memory", "1g", "--work-dir", folder, url);
        }
    }

    private void install() throws IOException {
        Path jars = Files.createDirectories(home.resolve("jars"));
        Files.createFile(home.resolve("RELEASE"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Path path = Path.of(entry).toAbsolutePath();
            if (Files.isDirectory(path)) {
                String jar = home.resolve("application" + applicationJars.size() + ".jar")
                        .toString();
                ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, "cf", jar, "-C", entry, ".");
                applicationJars.add(jar);
            } else if (path.getFileName().toString().startsWith("parray-")) {
                applicationJars.add(path.toString());
            } else {
                Files.copy(path, jars.resolve(path.getFileName()));
            }
        }
    }

    private void start(String name, String mainClass, String... arguments) throws IOException {
        String javaHome = System.getProperty("java.home");
        List<String> command =
                new ArrayList<>(List.of(Path.of(javaHome, "bin", "java").toString()));
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        command.addAll(List.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-Dspark.master.rest.enabled=false"));
        command.addAll(List.of("-cp", home.resolve("jars") + File.separator + "*"));
        command.addAll(List.of("org.apache.spark.deploy." + mainClass, "--host", LOOPBACK, "--webui-port", "0"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve(name + ".log").toFile());
        builder.environment().put("JAVA_HOME", javaHome);
        builder.environment().put("SPARK_HOME", home.toString());
        builder.environment().put("SPARK_SCALA_VERSION", "2.13");
        builder.environment().put("SPARK_LOCAL_IP", LOOPBACK);
        builder.environment().put("SPARK_LOCAL_DIRS", home.toString());
        Process process = builder.start();
        processes.add(process);
        if (processes.size() == 1) {
            awaitMaster(process, home.resolve(name + ".log"));
        }
    }

    /** A worker that finds no master waits many seconds before it tries again. */
    private static void awaitMaster(Process master, Path log) throws IOException {
        while (!Files.readString(log).contains("New state: ALIVE")) {
            try {
                if (master.waitFor(Duration.ofMillis(100))) {
                    throw new IOException("the master exited:\n" + Files.readString(log));
                }
            } catch (InterruptedException e) {
                throw new IOException("the master did not start:\n" + Files.readString(log), e);
            }
        }
    }

    SparkConf configuration() {
        return Jobs.configuration(url)
                .setJars(applicationJars.toArray(new String[0]))
                .set("spark.executor.memory", "600m")
                .set("spark.executor.extraJavaOptions", "--add-modules=jdk.incubator.vector")
                .set("spark.cores.max", "" + WORKERS)
                .set("spark.scheduler.minRegisteredResourcesRatio", "1")
                .set("spark.scheduler.maxRegisteredResourcesWaitingTime", "120s");
    }

    /** The processes that the workers have started. */
    Stream<ProcessHandle> executors() {
        return processes.stream().flatMap(Process::descendants);
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(stopAtExit);
        stop();
    }

    private void stop() {
        List<ProcessHandle> all = Stream.concat(processes.stream().map(Process::toHandle), executors())
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        processes.forEach(process -> process.onExit().join());
    }
}
