package io.nightjar.scheduler.run;

import io.nightjar.catalog.Catalog;
import io.nightjar.compiler.parse.Script;
import io.nightjar.compiler.plan.Resources;
import io.nightjar.compiler.statement.StatementCompiler;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/**
 * Loads the parser and the optimizer, which takes as long as starting ZooKeeper and can be done
 * meanwhile. Nothing else may compile until it returns: Calcite's classes initialize one another in
 * circles, which two threads could enter from opposite ends.
 */
public final class CompilerWarmUp {
  private CompilerWarmUp() {}

  /** Plans a trivial query. */
  public static void run() throws IOException {
    Script script = Script.parse("SELECT 1", Map.of(), Map.of(), Map.of());
    new StatementCompiler(Catalog.EMPTY, new Configuration(false), "file:/", new Resources(1, 1, 0))
        .check(script);
  }
}
