package io.nightjar.scheduler.settings;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.compiler.cost.Coefficient;
import io.nightjar.compiler.cost.Coefficients;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteFileTest {
  @TempDir Path directory;

  @Test
  void onlyTheGivenValuesChange() throws IOException {
    String before =
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <!-- Für alle. -->
        <configuration>
          <!-- <property><name>new</name><value>example</value></property> -->
          <property>
            <name>old</name>
            <value>1</value>
            <description>Measured &amp; kept</description>
          </property>
          <property><name>other</name><value>${old}</value></property>
        </configuration>
        """;
    Path real = Files.writeString(directory.resolve("real.xml"), before);
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(directory.resolve("site.xml"), real);

    SiteFile.set(link, Map.of("old", "2", "new", "3"));

    assertThat(Files.readString(real))
        .isEqualTo(
            before
                .replace(">1<", ">2<")
                .replace(
                    "</configuration>",
                    "  <property><name>new</name><value>3</value></property>\n</configuration>"));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("real.xml", "site.xml");
  }

  @Test
  void aNewFileIsReadBackAsCoefficients() throws IOException {
    Installation installation = new Installation(directory, directory, directory, null);
    SiteFile.set(installation.siteFile().orElseThrow(), Map.of("nightjar.cost.build.row", "12.5"));

    Coefficients read = installation.readSettings().coefficients();
    assertThat(read.get(Coefficient.BUILD_ROW)).isEqualTo(12.5);
    assertThat(read.get(Coefficient.PROBE_ROW)).isEqualTo(Coefficient.PROBE_ROW.defaultNanos());
    assertThat(Coefficients.DEFAULT.with(read.toSettings())).isEqualTo(read);
  }
}
