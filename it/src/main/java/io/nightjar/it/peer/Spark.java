package io.nightjar.it.peer;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Spark as a process of its own, on the class path that Maven built in {@code it/spark}. */
public final class Spark {
  /** The packages that Spark's own launcher opens. */
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.io",
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.net",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "jdk.internal.ref",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.security.action",
          "sun.util.calendar");

  private final Path built;

  /** Resolves and compiles what is missing. */
  public Spark(Checkout checkout) throws IOException, InterruptedException {
    Path project = checkout.root().resolve("it/spark");
    built = project.resolve("target");
    Process maven =
        new ProcessBuilder("mvn", "--batch-mode", "--quiet", "compile")
            .directory(project.toFile())
            .inheritIO()
            .start();
    if (maven.waitFor() != 0) {
      throw new IOException("Maven could not build " + project);
    }
  }

  /** A query as Spark's own tests have it. */
  public String tpchQuery(int number) throws IOException {
    return Files.readString(built.resolve("tpch/q" + number + ".sql"));
  }

  /** A process that runs a script on all cores, keeping its files in {@code scratch}. */
  public ProcessBuilder process(PeerScript script, Path scratch) throws IOException {
    Map<String, String> settings = new TreeMap<>(script.settings());
    settings.put("spark.master", "local[*]");
    settings.put("spark.log.level", "OFF");
    settings.put("spark.ui.enabled", "false");
    settings.put("spark.driver.host", "127.0.0.1");
    settings.put("spark.driver.bindAddress", "127.0.0.1");
    settings.put("spark.local.dir", scratch.toString());
    Path file =
        new PeerScript(settings, script.statements(), script.keepGoing())
            .write(scratch.resolve("script.json"));
    List<String> command =
        new ArrayList<>(
            List.of(Checkout.java(), "-Xmx8g", "-XX:+UseParallelGC", "-Duser.timezone=UTC"));
    OPENED_PACKAGES.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    String libraries = Files.readString(built.resolve("classpath.txt"));
    command.addAll(
        List.of(
            "-cp",
            built.resolve("classes") + File.pathSeparator + libraries,
            "io.nightjar.spark.SparkPeer",
            file.toString()));
    return new ProcessBuilder(command).directory(scratch.toFile());
  }
}
