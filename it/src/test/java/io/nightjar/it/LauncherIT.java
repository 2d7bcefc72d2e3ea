package io.nightjar.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.it.peer.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
  @TempDir Path work;

  /** Runs a shell command as cron would, with a link to the launcher in its directory. */
  private String run(String command, String javaOptions) throws IOException, InterruptedException {
    Files.createSymbolicLink(
        work.resolve("sq"), Checkout.current().root().resolve("bin/submit-query"));
    // In a file, since this JVM would encode an argument by its own locale.
    Files.writeString(work.resolve("job.sh"), command);
    ProcessBuilder builder = new ProcessBuilder("/bin/sh", "job.sh").directory(work.toFile());
    builder.environment().clear();
    builder.environment().put("PATH", "/usr/bin:/bin");
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("NIGHTJAR_STATE_DIR", work.resolve("state dir").toString());
    builder.environment().put("NIGHTJAR_OPTS", javaOptions);
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  @Test
  void textAndFileNamesAreUtf8UnderCron() throws Exception {
    assertThat(
            run(
                """
                ./sq --quiet --output größe --format csv -e "SELECT upper('né'), length('né')"
                cat größe/part-*
                rm -r größe
                """,
                ""))
        .isEqualTo("NÉ,2\n");
  }

  @Test
  void theTrainingRunLeavesAnArchiveThatJavaAccepts() throws Exception {
    // With this option the JVM does not start without its archive.
    assertThat(run("./sq --quiet -e 'SELECT 1'", "-Xshare:on")).isEqualTo("1\n");
  }

  @Test
  void theUsersOptionsWin() throws Exception {
    assertThat(
            run(
                "./sq --quiet -e 'SELECT 1'",
                "-Xmx256m -XX:+UseSerialGC -XX:+PrintCommandLineFlags"))
        .contains("-XX:MaxHeapSize=268435456", "-XX:+UseSerialGC")
        .doesNotContain("UseParallelGC")
        .endsWith("\n1\n");
  }
}
