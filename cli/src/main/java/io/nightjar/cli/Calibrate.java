package io.nightjar.cli;

import io.nightjar.compiler.cost.Coefficient;
import io.nightjar.compiler.cost.Coefficients;
import io.nightjar.runtime.error.UserException;
import io.nightjar.scheduler.calibrate.Calibration;
import io.nightjar.scheduler.calibrate.Fit;
import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.run.Services;
import io.nightjar.scheduler.run.StopSignal;
import io.nightjar.scheduler.settings.Installation;
import io.nightjar.scheduler.settings.SiteFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** {@code nightjar calibrate}: fits the cost model, shows the fit and stores it. */
final class Calibrate {
  private static final MathContext DIGITS = new MathContext(3);

  private Calibrate() {}

  static Ending run(
      Services services, boolean onCluster, boolean dryRun, Console console, StopSignal stop)
      throws IOException {
    if (onCluster && !services.installation().hasCluster()) {
      throw new UserException("--cluster needs a cluster: set HADOOP_CONF_DIR");
    }
    Optional<Path> file =
        dryRun ? Optional.empty() : Optional.of(writableSiteFile(services.installation()));
    Coefficients before = services.settings().coefficients();
    Calibration.Result result =
        new Calibration(services, onCluster).run(new Terminal(console, null, false), stop);
    if (result.fit().isEmpty()) {
      return result.ending();
    }
    Fit fit = result.fit().get();
    Map<String, String> settings = print(fit, before, console);
    if (!fit.isSound()) {
      return Ending.temporary(
          "The timings fit too badly to use, so nothing is written. Try again when the machine is quiet");
    }
    if (file.isPresent()) {
      SiteFile.set(file.get(), settings);
      console.println("Written to " + file.get());
    }
    return Ending.SUCCESS;
  }

  private static Path writableSiteFile(Installation installation) {
    return installation
        .siteFile()
        .filter(
            file ->
                Files.isWritable(file.getParent())
                    && (Files.notExists(file) || Files.isWritable(file)))
        .orElseThrow(
            () ->
                new UserException(
                    "The fit could not be stored: set NIGHTJAR_CONF_DIR to a directory that you can write, or use --dry-run"));
  }

  /** Gives the settings as they were printed. */
  private static Map<String, String> print(Fit fit, Coefficients before, Console console)
      throws IOException {
    Map<String, String> settings = new LinkedHashMap<>();
    TextTable table =
        new TextTable(
            List.of("setting", "was (ns)", "fitted (ns)"), column -> column > 0, console.out());
    for (Map.Entry<Coefficient, Double> fitted : fit.nanos().entrySet()) {
      String key = fitted.getKey().key();
      settings.put(key, rounded(fitted.getValue()));
      table.add(List.of(key, rounded(before.get(fitted.getKey())), rounded(fitted.getValue())));
    }
    table.finish(
        String.format(
            Locale.ROOT,
            "%d timings: R squared %.3f, mean error %.0f%%, noise between repeats %.0f%%\n",
            fit.timings(),
            fit.rSquared(),
            100 * fit.meanError(),
            100 * fit.noise()));
    return settings;
  }

  private static String rounded(double nanos) {
    return BigDecimal.valueOf(nanos)
        .round(DIGITS)
        .setScale(4, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }
}
