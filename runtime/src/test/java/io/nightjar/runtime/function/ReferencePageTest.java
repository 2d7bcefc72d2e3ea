package io.nightjar.runtime.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.runtime.operator.aggregate.Aggregates;
import io.nightjar.runtime.operator.window.WindowFunctions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * The tables of docs/functions.md come from the definitions. Pass -Dnightjar.rewrite=true to renew
 * them.
 */
class ReferencePageTest {
  private static final Path PAGE = Path.of("../docs/functions.md");
  private static final String MARKER =
      "<!-- Generated from the definitions by ReferencePageTest; do not edit below. -->\n";

  @Test
  void thePageIsCurrent() throws IOException {
    String page = Files.readString(PAGE);
    String expected = page.substring(0, page.indexOf(MARKER)) + MARKER + tables();
    if (Boolean.getBoolean("nightjar.rewrite")) {
      Files.writeString(PAGE, expected);
    }
    assertThat(Files.readString(PAGE))
        .as("run this test with -Dnightjar.rewrite=true")
        .isEqualTo(expected);
    assertThat(WindowFunctions.names()).allMatch(name -> page.contains("`" + name + "("));
  }

  private static String tables() {
    StringBuilder text = new StringBuilder(heading("Aggregates"));
    for (Aggregates.Description aggregate : Aggregates.descriptions()) {
      text.append(
          row(
              List.of(aggregate.name() + "(" + aggregate.parameters() + ")"),
              aggregate.text() + aliases(aggregate.aliases())));
    }
    for (Family family : Family.values()) {
      text.append(heading(family.title()));
      // Functions that share a description share a row.
      Map<String, List<String>> usages = new LinkedHashMap<>();
      family
          .definitions()
          .forEach(
              (name, definition) -> {
                boolean standsIn =
                    definition.names().get(0).startsWith("$")
                        && name.equals(definition.lenientName());
                if (standsIn || (name.equals(definition.names().get(0)) && !name.startsWith("$"))) {
                  String lenient =
                      standsIn || definition.lenientName().isEmpty()
                          ? ""
                          : " `" + definition.lenientName() + "` gives NULL for a bad value.";
                  String description =
                      definition.doc()
                          + aliases(definition.names().subList(1, definition.names().size()))
                          + lenient;
                  usages
                      .computeIfAbsent(description, key -> new ArrayList<>())
                      .addAll(
                          definition.usages(name).stream().map(ReferencePageTest::infix).toList());
                }
              });
      usages.forEach((description, calls) -> text.append(row(calls, description)));
    }
    return text.toString();
  }

  private static String infix(String usage) {
    return usage.replaceFirst("^(\\W+|div)\\(\\w+, \\w+\\)$", "a $1 b");
  }

  private static String aliases(List<String> names) {
    return names.isEmpty() ? "" : " Also " + code(names, ", ") + ".";
  }

  private static String heading(String title) {
    return "\n## " + title + "\n\n| Function | Gives |\n|---|---|\n";
  }

  private static String row(List<String> usages, String description) {
    return "| "
        + code(usages, "<br>").replace("|", "\\|")
        + " | "
        + description.replace("|", "\\|")
        + " |\n";
  }

  private static String code(List<String> items, String separator) {
    return items.stream().map(item -> "`" + item + "`").collect(Collectors.joining(separator));
  }
}
